// Starts a deck, and shrinks the text of any slide that would run over its edge.

const SMALLEST_PERCENT = 50;

function fit(slide) {
    const display = slide.style.display;
    slide.style.display = "flex"; // a slide that is not shown has no size
    const runsOver = () =>
        slide.scrollHeight > slide.clientHeight + 1 ||
        [slide, ...slide.querySelectorAll("pre code")].some((box) => box.scrollWidth > box.clientWidth + 1);
    for (let percent = 96; percent >= SMALLEST_PERCENT && runsOver(); percent -= 4) {
        slide.style.fontSize = `${percent}%`;
        slide.classList.toggle("wrapped", percent < 84); // a long command is better broken than tiny
    }
    slide.style.display = display;
}

async function fitAll() {
    await document.fonts.ready;
    document.querySelectorAll(".slides section").forEach(fit);
    document.body.classList.add("fitted");
}

Reveal.on("ready", fitAll);
Reveal.on("pdf-ready", fitAll);
Reveal.initialize({
    width: 1280,
    height: 720,
    margin: 0.03,
    center: false,
    display: "flex",
    hash: true,
    slideNumber: "c/t",
    transition: "none",
    scrollActivationWidth: null,
    pdfMaxPagesPerSlide: 1,
    plugins: [RevealMarkdown, RevealHighlight, RevealNotes],
});
