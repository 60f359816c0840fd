/* global WORDS */
// The page draws what the server says, and passes taps on. It holds no rule of the game.

const POLL_MS = 1000;
const TIMEOUT_MS = 4000;
const RETRY_MS = 500;
const SPIN_MS = 380;
const LAST_PULL_MS = 1400;
const CAPTION_PX = 20;

const base = location.pathname.replace(/\/$/, "").toLowerCase();
const byId = (id) => document.getElementById(id);
const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

let view = null;
let drawn = "";
let art = { id: "", by_name: {}, result_box: [], colours: [] };
let acting = false;
let asked = 0;

function ownToken() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  const fresh = Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
  try {
    localStorage[base] = localStorage[base] || fresh;
    return localStorage[base];
  } catch {
    history.replaceState(history.state || fresh, ""); // storage is blocked, but this outlasts a reload
    return history.state;
  }
}
const token = ownToken();

function make(tag, className, ...children) {
  const element = document.createElement(tag);
  element.className = className;
  element.append(...children); // a string always stays text
  return element;
}

function picture(name) {
  const image = make("img", "");
  image.alt = "";
  image.src = art.by_name[name] || "data:image/svg+xml,<svg xmlns='http://www.w3.org/2000/svg'/>";
  return image;
}

function coloured(className, seat) {
  const mark = make("i", className);
  mark.style.color = art.colours[seat];
  return mark;
}

async function call(path, options) {
  const stop = new AbortController();
  const timer = setTimeout(() => stop.abort(), TIMEOUT_MS * (options ? 1 : 5));
  try {
    const reply = await fetch(base + path, { ...options, signal: stop.signal });
    if (reply.status === 404) return { screen: "notice", title: WORDS.gone, text: "", gone: true };
    return reply.ok ? await reply.json() : null;
  } catch {
    return null;
  } finally {
    clearTimeout(timer);
  }
}

async function send(request) {
  const reply = await call("/act", { method: "POST", body: JSON.stringify({ token, ...request }) });
  byId("offline").hidden = Boolean(reply);
  if (reply && reply.pictures && reply.pictures !== art.id) await fetchPictures(reply.pictures);
  return reply;
}

async function fetchPictures(id) {
  art.id = id;
  const bundle = await call("/pictures");
  art = bundle && bundle.by_name ? { ...bundle, id } : { ...art, id: "" };
  for (const [name, svg] of Object.entries(bundle?.by_name || {})) {
    art.by_name[name] = `data:image/svg+xml,${encodeURIComponent(svg)}`;
  }
  drawn = "";
}

// A request is repeated until it is answered. The server counts a pull only once, by its turn.
async function act(request, meanwhile) {
  if (acting) return;
  acting = true;
  asked += 1;
  let reply;
  while (!(reply = await send(request))) await sleep(RETRY_MS);
  await meanwhile;
  const pulled = request.do === "pull" ? request.choice : null;
  if (reply.landed) {
    show({ ...reply, ...reply.landed }, pulled);
    await sleep(LAST_PULL_MS);
  }
  show(reply, reply.landed ? null : pulled);
  acting = false;
}

async function look() {
  if (acting || view?.gone) return;
  const number = (asked += 1);
  const reply = await send({ do: "look" });
  if (reply && number === asked) show(reply, null);
}

function show(next, pulled) {
  view = next;
  const text = JSON.stringify({ ...next, landed: null });
  if (text === drawn && pulled === null) return;
  drawn = text;
  byId("name").textContent = next.name || "Leverlab";
  byId("rename").hidden = !next.naming || !byId("naming").hidden;
  const focused = Array.from(byId("screen").querySelectorAll("button")).indexOf(document.activeElement);
  byId("screen").replaceChildren(...SCREENS[next.screen](next, pulled).filter(Boolean));
  byId("screen").querySelectorAll("button")[focused]?.focus();
  fitLevers();
}

function leverButton(lever, seat, cheering) {
  const image = picture(`${seat}-${lever.state}`);
  const amount = make("span", "amount", lever.amount);
  ["left", "top", "width", "height"].forEach((side, n) => (amount.style[side] = `${100 * art.result_box[n]}%`));
  const button = make(
    "button",
    `lever ${lever.state === "idle" ? "untried" : ""} ${cheering ? "cheering" : ""}`,
    make("span", "art", image, amount),
    lever.named ? make("span", "", lever.title) : "",
    make("span", "", lever.record),
  );
  button.setAttribute("aria-label", `${lever.title}: ${lever.record}`);
  const pull = () => {
    if (acting) return;
    button.classList.add("spinning");
    image.src = picture(`${seat}-spinning`).src;
    amount.hidden = true;
    act({ do: "pull", about: view.round, turn: view.turn, choice: seat }, sleep(SPIN_MS));
  };
  button.addEventListener("pointerdown", (event) => event.isPrimary && event.button === 0 && pull());
  button.addEventListener("click", (event) => event.detail === 0 && pull()); // by keyboard
  button.addEventListener("touchend", (event) => event.preventDefault()); // or iOS zooms on a double tap
  return button;
}

// As many columns as make the levers largest.
function fitLevers() {
  const floor = document.querySelector(".levers");
  if (!floor) return;
  const count = view.levers.length;
  const captions = CAPTION_PX * (view.levers[0].named ? 2 : 1);
  const widths = view.levers.map((_lever, n) =>
    Math.min((floor.clientWidth - 6) / (n + 1), (((floor.clientHeight - 14) / Math.ceil(count / (n + 1)) - captions) * 148) / 172),
  );
  floor.style.setProperty("--width", `${Math.floor(Math.max(44, ...widths))}px`);
  for (const caption of floor.querySelectorAll(".lever > span:not(.art)")) {
    caption.style.fontSize = "";
    const share = caption.clientWidth / caption.scrollWidth;
    if (share < 1) caption.style.fontSize = `max(10px, ${96 * share}%)`;
  }
}

const SCREENS = {
  notice: ({ title, text }) => [
    make("div", "card hero", picture("you-calm"), make("h1", "", title), make("p", "muted", text)),
  ],

  table: (table, pulled) => [
    make(
      "div",
      "seats",
      make("div", `seat ${table.counting ? "counting" : ""}`, make("b", "", String(table.left[1])), make("small", "", table.left[0])),
      ...table.seats.map((seat) =>
        make("div", `seat ${seat.leads ? "leads" : ""}`, make("b", "", picture(seat.picture), seat.score), make("small", "", seat.name)),
      ),
    ),
    make("p", "remark", table.remark),
    table.visitor && make("div", "visitor", picture(table.visitor[0]), make("b", "", table.visitor[1])),
    make("div", "levers", ...table.levers.map((lever, seat) => leverButton(lever, seat, seat === pulled && table.cheer))),
    make("div", "pips", ...table.pips.map(([seat, state]) => coloured(state, seat))),
    make("p", "task", table.text),
  ],

  question: (asking) => [
    make("div", "card", make("h2", "", asking.title)),
    ...asking.answers.map((words, n) => {
      const marks = `${n === asking.mine ? "mine" : ""} ${n === asking.right ? "right" : ""}`;
      const button = make("button", `answer ${marks}`, make("b", "", String(n + 1)), words);
      button.disabled = !asking.open;
      button.setAttribute("aria-pressed", n === asking.mine);
      button.addEventListener("click", () => act({ do: "vote", about: asking.question, choice: n }));
      return button;
    }),
    make("p", "remark", asking.text),
  ],

  result: (result) => [
    make(
      "div",
      "card hero",
      picture(result.picture),
      make("h1", "", result.title),
      make("p", result.placed ? "gold" : "muted", result.text),
      make("div", "stars", ...("stars" in result ? [0, 1, 2] : []).map((n) => make("i", n < result.stars ? "earned" : ""))),
      make("b", "", result.grade),
    ),
    result.idea && make("p", "card", result.idea),
    result.summary && make("div", "card", result.summary, costStrip(result.strip)),
    ...(result.moments || []).map(([when, reason, cost]) =>
      make("div", "card moment", make("b", "", when), make("b", "cost", cost), make("p", "", reason)),
    ),
  ],
};

function costStrip(pulls) {
  const tallest = Math.max(2, ...pulls.map(([, weight]) => weight));
  const bars = pulls.map(([seat, weight]) => {
    const bar = coloured("", seat);
    bar.style.height = `${(44 * weight) / tallest}px`;
    return bar;
  });
  return make("div", "strip", ...bars);
}

function showNaming(shown) {
  byId("naming").hidden = !shown;
  byId("name").hidden = byId("rename").hidden = shown;
}

byId("rename").textContent = WORDS.rename;
byId("save").textContent = WORDS.save;
byId("typed").placeholder = WORDS.name;
byId("offline").textContent = WORDS.offline;
byId("rename").addEventListener("click", () => {
  if (view.naming !== "typed") return act({ do: "name" });
  showNaming(true);
  return byId("typed").focus();
});
byId("naming").addEventListener("submit", (event) => {
  event.preventDefault();
  showNaming(false);
  if (byId("typed").value.trim()) act({ do: "name", about: byId("typed").value });
});
addEventListener("resize", fitLevers);
addEventListener("pageshow", look);
document.addEventListener("visibilitychange", look);
show({ screen: "notice", title: WORDS.joining, text: "" }, null);
(async () => {
  for (;;) {
    await sleep(POLL_MS);
    if (!document.hidden) await look();
  }
})();
