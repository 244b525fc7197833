// Shows one frame of the replay. The address holds the play, so any of them can be linked to.
(() => {
  "use strict";
  const $ = (id) => document.getElementById(id);
  const { players, sides, frames, cards } = JSON.parse($("replay").textContent);
  const SVG = "http://www.w3.org/2000/svg";
  let at = 0;

  function element(tag, text, className) {
    const made = document.createElement(tag);
    made.textContent = text;
    if (className) made.className = className;
    return made;
  }

  function card(name, marked) {
    const svg = document.createElementNS(SVG, "svg");
    svg.setAttribute("class", marked ? "card marked" : "card");
    svg.setAttribute("role", "img");
    svg.setAttribute("aria-label", name ? cards[name] + (marked ? ", in this play" : "") : "a hidden card");
    svg.dataset.card = name || "back";
    svg.appendChild(document.createElementNS(SVG, "use")).setAttribute("href", "#card-" + svg.dataset.card);
    return svg;
  }

  function hand(frame, seat) {
    const mover = seat === frame.seat;
    const open = mover || $("all-hands").checked;
    const row = element("div", "", "cards");
    row.append(...frame.hands[seat].map((name) => card(open ? name : null, mover && name === frame.card)));
    const block = element("div", "", open ? "" : "closed");
    block.dataset.seat = seat;
    block.append(element("span", players[seat] + (mover ? " to play" : ""), "label"), row);
    return block;
  }

  function fill(table, rows) {
    table.tBodies[0].replaceChildren(...rows.map(([label, ...cells]) => {
      const row = document.createElement("tr");
      row.append(element("th", label), ...cells.map((cell) => element("td", cell)));
      row.firstChild.scope = "row";
      return row;
    }));
    table.hidden = !rows.length;
  }

  function verdict(frame) {
    const lines = [];
    if (frame.breach) lines.push(element("p", "Against the rules: " + frame.breach + "."));
    if (frame.verdict) {
      const { grade, loss, exact, reason } = frame.verdict;
      const line = element("p", loss ? ` Loses ${loss}${exact ? " (exact)" : ""}.` : " The best move.");
      line.prepend(element("span", grade, "grade " + grade));
      lines.push(line, element("p", reason));
    }
    $("verdict").replaceChildren(...lines);
    const mark = ([move, ...rest]) => [move === frame.move ? move + " (played)" : move, ...rest];
    fill($("moves"), frame.verdict ? frame.verdict.moves.map(mark) : []);
  }

  const nextMistake = () => {
    const later = frames.findIndex((frame, index) => index > at && frame.flagged);
    return later >= 0 ? later : frames.findIndex((frame) => frame.flagged);
  };

  function draw() {
    const frame = frames[at];
    const others = players.map((_, turn) => ((frame.seat ?? 0) + 1 + turn) % players.length);
    $("others").replaceChildren(...others.filter((seat) => seat !== frame.seat).map((seat) => hand(frame, seat)));
    $("mover").replaceChildren(...(frame.seat === null ? [] : [hand(frame, frame.seat)]));
    $("table").replaceChildren(...frame.table.map((name) => card(name, frame.take.includes(name))));
    $("where").textContent = frame.where;
    $("where").href = "#" + frame.id;
    $("words").textContent = frame.words;
    verdict(frame);
    fill($("score"), frame.score.map((row, side) => [sides[side], ...row]));
    $("back").disabled = at === 0;
    $("forward").disabled = at === frames.length - 1;
    $("mistake").disabled = nextMistake() < 0;
  }

  function go(index) {
    if (!frames[index]) return;
    at = index;
    draw();
    history.replaceState(null, "", "#" + frames[at].id);
  }

  function follow(hash) {
    const index = frames.findIndex((frame) => "#" + frame.id === hash);
    if (index < 0) return;
    go(index);
    $("viewer").scrollIntoView({ block: "nearest" });
  }

  $("back").onclick = () => go(at - 1);
  $("forward").onclick = () => go(at + 1);
  $("mistake").onclick = () => go(nextMistake());
  $("all-hands").onchange = draw;
  addEventListener("hashchange", () => follow(location.hash));
  // A link to the play that is already shown changes no address, but should still scroll up.
  addEventListener("click", (event) => event.target.hash === location.hash && follow(location.hash));
  addEventListener("keydown", (event) => {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    const target = { ArrowLeft: at - 1, ArrowRight: at + 1, m: nextMistake() }[event.key];
    if (target === undefined) return;
    event.preventDefault();
    go(target);
  });
  $("viewer").hidden = false;
  draw();
  follow(location.hash);
})();
