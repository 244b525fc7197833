// Shows one frame of the replay that reports/pages/viewer.py describes.
// The address holds the frame's id, so any play can be linked to.
(() => {
  "use strict";
  const SVG = "http://www.w3.org/2000/svg";
  const byId = (id) => document.getElementById(id);
  const replay = JSON.parse(byId("replay").textContent);
  const frames = replay.frames;
  let current = 0;
  let hasUncoveredScore = false;

  // Strings among the children become text, never markup.
  function element(tag, className, ...children) {
    const node = document.createElement(tag);
    if (className) node.className = className;
    node.append(...children);
    return node;
  }

  function picture(symbol) {
    const svg = document.createElementNS(SVG, "svg");
    const use = document.createElementNS(SVG, "use");
    use.setAttribute("href", "#" + symbol);
    svg.append(use);
    return svg;
  }

  function labelled(node, card) {
    node.setAttribute("role", "img");
    node.setAttribute("aria-label", card ? replay.cards[card] : replay.hidden_card);
    return node;
  }

  function smallCard(name) {
    const suit = picture("suit-" + name.slice(-1));
    return labelled(element("span", "small-card", name.slice(0, -1), suit), name);
  }

  // The nodes of a Phrase of positions.py.
  function phrase(parts) {
    return parts.map((part) => (typeof part === "string" ? part : smallCard(part[0])));
  }

  // Without a name, the card lies face down. `mark` is a word to put under it.
  function cardSlot(name, mark) {
    const face = name || "back";
    const card = labelled(picture("card-" + face), name);
    card.setAttribute("class", "card");
    card.dataset.card = face;
    if (!mark) return element("span", "slot", card);
    return element("span", "slot marked", card, element("span", "mark", mark));
  }

  function drawSeat(frame, place) {
    const seat = Number(place.dataset.seat);
    const isMover = seat === frame.seat;
    const faceUp = isMover || byId("all-hands").checked;
    const slots = (frame.hands?.[seat] ?? []).map((name) =>
      cardSlot(faceUp ? name : null, isMover && name === frame.card ? replay.played : null),
    );
    place.querySelector(".cards").replaceChildren(...slots);
    place.classList.toggle("mover", isMover);
    place.classList.toggle("dealer", seat === frame.dealer);
  }

  function drawFelt(frame) {
    for (const place of document.querySelectorAll(".seat")) drawSeat(frame, place);
    const slots = (frame.table ?? []).map((name) =>
      cardSlot(name, frame.take?.includes(name) ? replay.taken : null),
    );
    byId("table").replaceChildren(...slots);
    byId("no-plays").textContent = frame.no_plays ?? "";
    byId("no-plays").hidden = !frame.no_plays;
  }

  function drawScore(frame) {
    frame.score.forEach(([held, won, roundPoints, gamePoints], side) => {
      const fill = (row, measure, points) =>
        row.cells[side + 1].replaceChildren(
          element("span", "held", measure ?? ""),
          element("b", "won", points ?? ""),
        );
      [...byId("score").tBodies[0].rows].forEach((row, index) =>
        fill(row, held[index], won[index] ? "+" + won[index] : null),
      );
      fill(byId("round-points"), null, roundPoints === null ? null : "+" + roundPoints);
      fill(byId("game-points"), null, gamePoints);
    });
  }

  function moveRow([move, cells]) {
    const heading = element("th", "", ...phrase(move));
    heading.scope = "row";
    return element("tr", "", heading, ...cells.map((cell) => element("td", "", cell)));
  }

  // For a grade, or for one of a frame's marks.
  function badge(kind) {
    return element("span", "grade " + kind, replay.names[kind]);
  }

  function drawVerdict({ notes = [], verdict }) {
    const lines = notes.map((note) => element("p", "", ...phrase(note)));
    if (verdict) {
      lines.push(element("p", "", badge(verdict.grade), " ", ...phrase(verdict.summary)));
      lines.push(element("p", "", ...phrase(verdict.explanation)));
    }
    byId("verdict").replaceChildren(...lines);
    byId("moves").tBodies[0].replaceChildren(...(verdict?.moves ?? []).map(moveRow));
    for (const row of byId("moves").tHead.rows) row.hidden = row.dataset.measure !== verdict?.measure;
    byId("moves").hidden = !verdict;
    byId("verdict").parentElement.scrollTop = 0;
  }

  // After the last mistake comes the first again. -1 if there is none.
  function nextMistake() {
    const later = frames.findIndex((frame, index) => index > current && frame.flagged);
    return later >= 0 ? later : frames.findIndex((frame) => frame.flagged);
  }

  function draw() {
    const frame = frames[current];
    byId("where").textContent = frame.where;
    byId("where").href = "#" + frame.id;
    byId("marks").replaceChildren(...(frame.marks ?? []).map(badge));
    byId("bar").classList.toggle("at-fault", frame.flagged === true);
    byId("words").replaceChildren(...phrase(frame.words));
    drawFelt(frame);
    drawScore(frame);
    drawVerdict(frame);
    byId("back").disabled = current === 0;
    byId("forward").disabled = current === frames.length - 1;
    byId("mistake").disabled = nextMistake() < 0;
  }

  function goTo(index) {
    if (!frames[index]) return;
    current = index;
    draw();
    history.replaceState(null, "", "#" + frames[current].id);
  }

  // A button must stay under the finger. So the page scrolls only while the bar is stuck to the
  // screen's lower edge, and only until the score, which the bar was covering, stands above it.
  // It does so once: after that, the page stays where the reader puts it.
  function onTap(index) {
    goTo(index);
    const bottomOf = (id) => Math.round(byId(id).getBoundingClientRect().bottom);
    const isStuck = Math.abs(bottomOf("bar") - innerHeight) <= 1 && bottomOf("board") > innerHeight;
    if (isStuck && !hasUncoveredScore) {
      byId("board").scrollIntoView({ block: "end" });
      hasUncoveredScore = true;
    }
  }

  function onKey(index) {
    goTo(index);
    const bottoms = ["bar", "score"].map((id) => byId(id).getBoundingClientRect().bottom);
    if (Math.max(...bottoms) >= innerHeight) showViewer();
  }

  function showViewer() {
    byId("viewer").scrollIntoView({ block: "start" });
  }

  function followAddress() {
    const index = frames.findIndex((frame) => "#" + frame.id === location.hash);
    if (index < 0) return;
    goTo(index);
    showViewer();
  }

  byId("back").onclick = () => onTap(current - 1);
  byId("forward").onclick = () => onTap(current + 1);
  byId("mistake").onclick = () => onTap(nextMistake());
  byId("all-hands").onchange = draw;
  addEventListener("hashchange", followAddress);
  addEventListener("click", (event) => {
    // A link to the play that is already shown changes no address, but should still scroll up.
    if (event.target.closest("a")?.getAttribute("href") === location.hash) followAddress();
  });
  addEventListener("keydown", (event) => {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    const frameByKey = { arrowleft: current - 1, arrowright: current + 1, m: nextMistake() };
    const target = frameByKey[event.key.toLowerCase()];
    if (target === undefined) return;
    event.preventDefault();
    onKey(target);
  });
  byId("viewer").hidden = false;
  draw();
  followAddress();
})();
