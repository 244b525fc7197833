// Shows one frame of the replay that reports/pages/viewer.py describes.
// The address holds the frame's id, so any play can be linked to.
(() => {
  "use strict";
  const SVG = "http://www.w3.org/2000/svg";
  const byId = (id) => document.getElementById(id);
  const replay = JSON.parse(byId("replay").textContent);
  const frames = replay.frames;
  let current = 0;

  function element(tag, text, className) {
    const node = document.createElement(tag);
    node.textContent = text;
    if (className) node.className = className;
    return node;
  }

  function cardLabel(name, marked) {
    if (!name) return replay.hidden_card;
    if (marked) return replay.marked_card.replace("{card}", replay.cards[name]);
    return replay.cards[name];
  }

  // Without a name, the card lies face down. A marked card is part of the play.
  function cardImage(name, marked) {
    const svg = document.createElementNS(SVG, "svg");
    svg.setAttribute("class", marked ? "card marked" : "card");
    svg.setAttribute("role", "img");
    svg.setAttribute("aria-label", cardLabel(name, marked));
    svg.dataset.card = name || "back";
    const face = document.createElementNS(SVG, "use");
    face.setAttribute("href", "#card-" + svg.dataset.card);
    svg.append(face);
    return svg;
  }

  function handBlock(frame, seat) {
    const isMover = seat === frame.seat;
    const faceUp = isMover || byId("all-hands").checked;
    const cards = element("div", "", "cards");
    for (const name of frame.hands[seat]) {
      cards.append(cardImage(faceUp ? name : null, isMover && name === frame.card));
    }
    const label = isMover ? replay.movers[seat] : replay.players[seat];
    const block = element("div", "", faceUp ? "" : "closed");
    block.dataset.seat = seat;
    block.append(element("span", label, "label"), cards);
    return block;
  }

  // The first cell of each row is its heading.
  function fillTable(table, rows) {
    const body = table.tBodies[0];
    body.replaceChildren();
    for (const [label, ...cells] of rows) {
      const heading = element("th", label);
      heading.scope = "row";
      body.insertRow().append(heading, ...cells.map((cell) => element("td", cell)));
    }
    table.hidden = rows.length === 0;
  }

  function drawCards(frame) {
    const seatCount = replay.players.length;
    const afterMover = (frame.seat ?? 0) + 1;
    byId("others").replaceChildren();
    byId("mover").replaceChildren();
    for (let turn = 0; turn < seatCount; turn++) {
      const seat = (afterMover + turn) % seatCount;
      byId(seat === frame.seat ? "mover" : "others").append(handBlock(frame, seat));
    }
    const table = frame.table.map((name) => cardImage(name, frame.take.includes(name)));
    byId("table").replaceChildren(...table);
  }

  function drawVerdict({ breach, verdict }) {
    const lines = [];
    if (breach) lines.push(element("p", breach));
    if (verdict) {
      const summary = element("p", " " + verdict.summary);
      summary.prepend(element("span", verdict.grade, "grade " + verdict.grade));
      lines.push(summary, element("p", verdict.explanation));
    }
    byId("verdict").replaceChildren(...lines);
    fillTable(byId("moves"), verdict ? verdict.moves : []);
  }

  // After the last mistake comes the first again. -1 if there is none.
  function nextMistake() {
    const later = frames.findIndex((frame, index) => index > current && frame.flagged);
    return later >= 0 ? later : frames.findIndex((frame) => frame.flagged);
  }

  function draw() {
    const frame = frames[current];
    drawCards(frame);
    byId("where").textContent = frame.where;
    byId("where").href = "#" + frame.id;
    byId("words").textContent = frame.words;
    drawVerdict(frame);
    fillTable(byId("score"), frame.score.map((cells, side) => [replay.sides[side], ...cells]));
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

  function followAddress() {
    const index = frames.findIndex((frame) => "#" + frame.id === location.hash);
    if (index < 0) return;
    goTo(index);
    byId("viewer").scrollIntoView({ block: "nearest" });
  }

  byId("back").onclick = () => goTo(current - 1);
  byId("forward").onclick = () => goTo(current + 1);
  byId("mistake").onclick = () => goTo(nextMistake());
  byId("all-hands").onchange = draw;
  addEventListener("hashchange", followAddress);
  addEventListener("click", (event) => {
    // A link to the play that is already shown changes no address, but should still scroll up.
    if (event.target.hash === location.hash) followAddress();
  });
  addEventListener("keydown", (event) => {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    const frameByKey = { ArrowLeft: current - 1, ArrowRight: current + 1, m: nextMistake() };
    const target = frameByKey[event.key];
    if (target === undefined) return;
    event.preventDefault();
    goTo(target);
  });
  byId("viewer").hidden = false;
  draw();
  followAddress();
})();
