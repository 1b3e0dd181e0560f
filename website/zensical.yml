# Zensical's settings. __main__.py adds the menu, and puts the pages beside them.
site_name: cuda-primer
site_description: A course in CUDA C, on a GPU or without one
docs_dir: pages
site_dir: site
use_directory_urls: false # a page then stays beside its pictures
strict: true
validation:
  links: { anchors: warn, not_found: warn }
extra_css: [site.css]
extra: { generator: false }
theme:
  font: false # they would come from another host
  features: [content.code.copy, navigation.footer, navigation.sections, search.highlight]
  palette:
    - { media: "(prefers-color-scheme: light)", scheme: default, primary: teal }
    - { media: "(prefers-color-scheme: dark)", scheme: slate, primary: teal }
markdown_extensions:
  - attr_list
  - md_in_html
  - tables
  - pymdownx.superfences
  - toc:
      permalink: true
      slugify: !!python/object/apply:pymdownx.slugs.slugify { kwds: { case: lower } } # as GitHub's
