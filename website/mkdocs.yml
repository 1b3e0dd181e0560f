# mkdocs build -f website/mkdocs.yml. The pages are the project's own Markdown: hooks.py gathers them.
site_name: cuda-primer
site_description: A course in CUDA C, on a GPU or without one
docs_dir: pages
site_dir: ../build-website
use_directory_urls: false # a page then stays beside its pictures
hooks: [hooks.py]
strict: true
validation:
  links: { absolute_links: warn, anchors: warn, not_found: warn, unrecognized_links: warn }
not_in_nav: "*"
extra_css: [site.css]
extra: { generator: false }
theme:
  name: material
  font: false # they would come from another host
  features: [content.code.copy, navigation.footer, navigation.sections, search.highlight]
  palette:
    - { media: "(prefers-color-scheme: light)", scheme: default, primary: teal }
    - { media: "(prefers-color-scheme: dark)", scheme: slate, primary: teal }
markdown_extensions:
  - md_in_html
  - tables
  - pymdownx.superfences
  - toc:
      permalink: true
      slugify: !!python/object/apply:pymdownx.slugs.slugify { kwds: { case: lower } } # as GitHub's
