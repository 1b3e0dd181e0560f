// Makes the page's elements. Text goes in as text, and never as markup.

/** @typedef {Record<string, string | number | boolean | undefined>} Attributes Those that are false are left out. */

/** @template {Element} T @param {T} node @param {Attributes} attributes @param {(Node | string)[]} children */
function filled(node, attributes, children) {
    for (const [name, value] of Object.entries(attributes)) {
        if (value !== false && value !== undefined) node.setAttribute(name, String(value));
    }
    node.append(...children);
    return node;
}

/** @param {string} tag @param {Attributes} attributes @param {(Node | string)[]} children */
export function html(tag, attributes = {}, ...children) {
    return filled(document.createElement(tag), attributes, children);
}

/** @param {string} tag @param {Attributes} attributes @param {(Node | string)[]} children */
export function svg(tag, attributes = {}, ...children) {
    return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** @param {string} id */
export function byId(id) {
    return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** A line with a head at its end. @param {number} x1 @param {number} y1 @param {number} x2 @param {number} y2 @param {string} kind */
export function arrow(x1, y1, x2, y2, kind) {
    const angle = (Math.atan2(y2 - y1, x2 - x1) * 180) / Math.PI;
    return svg(
        "g",
        { class: kind },
        svg("line", { x1, y1, x2, y2 }),
        svg("path", { d: "M0 0 l-9 -4 v8 z", transform: `translate(${x2} ${y2}) rotate(${angle})` }),
    );
}

/** Scrolls the box, and nothing around it, unless the node is well in view. @param {Element} box @param {Element | null} node */
export function reveal(box, node) {
    if (!node) return;
    const outer = box.getBoundingClientRect();
    const inner = node.getBoundingClientRect();
    const margin = Math.min(2 * inner.height, outer.height / 4);
    if (inner.top < outer.top + margin || inner.bottom > outer.bottom - margin)
        box.scrollTop += inner.top - outer.top - outer.height / 3;
    if (inner.width < outer.width / 2 && (inner.left < outer.left || inner.right > outer.right))
        box.scrollLeft += inner.left - outer.left - outer.width / 4;
}
