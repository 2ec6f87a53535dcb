// The core numbers each piece of work: whatever is opened, brought in or played begins one, and Undo goes back to the
// one before. Each piece is saved by a writer of its own, so nothing that is done to one can reach another's draft.
import { addressOfStep, plainAddress, showAddress } from "./address.js";
import { DraftWriter, ifPossible, noteShowing, STORAGE_ROOM } from "./drafts.js";
import { yieldToPage } from "./jobs.js";
import { isFramed } from "./options.js";

/** @import { Draft, SavedGame } from "./drafts.js" */
/** @import { Session } from "./session.js" */

/**
 * @typedef {object} Piece
 * @property {string} [content] as it was opened or last saved
 * @property {{ key: string, time: number }} [draft] that holds it
 * @property {DraftWriter} [writer] unless the draft is another's, and an edit must go to a copy
 * @property {string} [address] that opened it, for as long as it is unedited
 * @property {number} [turnedTo] when it last came on show
 */

/** With the count of edits, it stands for work that no storage has room for. */
const TOO_LONG = "too long";

/** @type {WeakMap<Session, Autosave>} */
const autosaves = new WeakMap();

/** Only the app has one. @param {Session} session */
export const autosaveOf = (session) => autosaves.get(session);

/** Keeps storage and the address in step with a session. */
export class Autosave {
  #session;
  /** By the core's handle, since a restarted core counts afresh. @type {WeakMap<object, Map<number, Piece>>} */
  #pieces = new WeakMap();
  /** What a lesson or a game has set aside. @type {Piece | undefined} */
  #work;
  /** @type {Map<string, Piece>} */
  #steps = new Map();
  /** @type {{ piece?: Piece, edits?: number, place?: string }} */
  #last = {};
  #isFollowing = false;
  /** The fragment that brought each lesson. It stays in the address, which then works anywhere. @type {Map<string, string>} */
  lessonLinks = new Map();
  /** Whether the last attempt to save failed, which the person has then been told. */
  #isFailing = false;

  /** @param {Session} session @param {AbortSignal} signal */
  constructor(session, signal) {
    this.#session = session;
    autosaves.set(session, this);
    this.#noteOpened();
    session.addEventListener("open", () => this.#noteOpened(), { signal });
    session.addEventListener("act", () => this.#catchUpSoon(), { signal });
    addEventListener("pagehide", () => this.#leavePage(), { signal });
    // A page that the browser has kept alive still has its writers.
    addEventListener("pageshow", (event) => event.persisted && DraftWriter.takeOver(), { signal });
  }

  get #known() {
    const { lab } = this.#session;
    const known = this.#pieces.get(lab) ?? new Map();
    this.#pieces.set(lab, known);
    return /** @type {Map<number, Piece>} */ (known);
  }

  /** The one on show. */
  get piece() {
    const number = this.#session.lab.piece();
    const piece = this.#known.get(number) ?? {};
    this.#known.set(number, piece);
    return piece;
  }

  /** Shows a draft, and returns whether it could. @param {Draft} draft @param {DraftWriter} [writer] to go on writing it */
  openDraft(draft, writer) {
    const session = this.#session;
    const { key, time, scenario, view, lesson, game } = draft;
    return this.#withoutSaving(() => {
      if (game && this.resumeGame(game, lesson)) session.setView(view ?? {});
      else if (!session.open(scenario, view ?? {}, lesson)) return false;
      // Undo may lead back to the piece that wrote it, and must not change what was chosen from the list.
      for (const piece of this.#known.values()) if (piece.draft?.key === key) piece.writer = undefined;
      Object.assign(this.piece, { content: this.#content(), draft: { key, time }, writer });
      this.#notePlace();
      return true;
    });
  }

  /** Returns whether it could. @param {SavedGame} game @param {Session["lesson"]} lesson */
  resumeGame(game, lesson) {
    const session = this.#session;
    const isOnShow =
      !session.lab.savedGame() &&
      JSON.stringify([session.lab.scenario(), session.lesson]) === JSON.stringify([game.from, lesson]);
    return (isOnShow || session.open(game.from, {}, lesson)) && session.perform("resume-game", game);
  }

  /** Shows what the address asks for, which makes no new entry in the browser's history. @param {() => unknown} show */
  follow(show) {
    this.#withoutSaving(() => {
      show();
      this.#last = {};
    });
  }

  /** Their edits stay in Earlier work, but a reload does not bring them back. @param {string} lesson its key */
  forgetSteps(lesson) {
    for (const place of this.#steps.keys()) if (place.startsWith(`${lesson} `)) this.#steps.delete(place);
    this.#last.edits = undefined;
  }

  /** Saves what is on show even though it is unedited. */
  keep() {
    this.piece.content = this.#last.edits = undefined;
    this.#catchUp();
  }

  /** @template T @param {() => T} open */
  #withoutSaving(open) {
    const wasFollowing = this.#isFollowing;
    this.#isFollowing = true;
    const result = open();
    this.#isFollowing = wasFollowing;
    this.#catchUp();
    return result;
  }

  /** The start of a draft's JSON: all of it that is work. */
  #content() {
    const { lab, lesson, text } = this.#session;
    const scenario = text.within(STORAGE_ROOM);
    if (!scenario) return `${TOO_LONG} ${lab.edits()}`;
    const [step, game] = [lesson && JSON.stringify(lesson), lab.savedGame()];
    return `{"scenario":${scenario}${step ? `,"lesson":${step}` : ""}${game ? `,"game":${game}` : ""}`;
  }

  #noteOpened() {
    this.piece.content ??= this.#content();
  }

  /** Returns a name for the open step. */
  #notePlace() {
    const { lab, lesson } = this.#session;
    const place = lesson ? `${lesson.id} ${lesson.step}` : "";
    const { isInGame, hasWorkWaiting } = lab.status();
    if (isInGame || hasWorkWaiting) return place;
    if (lesson) this.#steps.set(place, this.piece);
    else this.#work = this.piece;
    return place;
  }

  /** A long table that is brought in is first written in slices. An edit never waits: the next action may turn from it. */
  #catchUpSoon() {
    const session = this.#session;
    if (this.piece === this.#last.piece || session.text.advance(STORAGE_ROOM)) this.#catchUp();
    else yieldToPage().then(() => session.act(() => {}));
  }

  #catchUp() {
    if (this.#isFollowing) return;
    const { lab, lesson } = this.#session;
    const [piece, edits, last] = [this.piece, lab.edits(), this.#last];
    if (piece === last.piece && edits === last.edits) return;
    const place = this.#notePlace();
    this.#last = { piece, edits, place };

    /** @type {SavedGame | undefined} */
    const game = JSON.parse(lab.savedGame() ?? "null") ?? undefined;
    const content = this.#content();
    const isUnplayed = game?.moves.length === 0 && !piece.draft;
    // A drag on the first screen must not take the place of the work that waits behind it.
    const { isWelcome, hasWorkWaiting } = lab.status();
    if (content !== piece.content && !isUnplayed && !hasWorkWaiting) this.#save(piece, content);
    else if (last.piece && piece !== last.piece) this.#noteShowing(Object.assign(piece, { turnedTo: Date.now() }));

    const entry = {
      draft: piece.draft?.key,
      work: this.#work?.draft?.key,
      steps: Object.fromEntries([...this.#steps].map(([name, step]) => [name, step.draft?.key])),
      game: content === piece.content ? undefined : game,
      isInLesson: Boolean(lesson),
      isWelcome,
    };
    const address = piece.address ?? plainAddress() + (this.lessonLinks.get(lesson?.id ?? "") ?? "");
    showAddress(addressOfStep(address, lesson), entry, (last.place ?? place) !== place);
  }

  /** @param {Piece} piece @param {string} content */
  #save(piece, content) {
    const session = this.#session;
    const about = { time: Date.now(), view: session.lab.briefView(), isFramed };
    piece.writer ??= new DraftWriter();
    const write = () => piece.writer?.write(`${content},${JSON.stringify(about).slice(1)}`);
    const key = content.startsWith(TOO_LONG) ? undefined : ifPossible(write);
    if (key) Object.assign(piece, { content, draft: { key, time: about.time }, address: undefined });
    this.#warnOfFailure(!key);
  }

  /** Only a change is told, so a warning that was dismissed stays away. @param {boolean} isFailing */
  #warnOfFailure(isFailing) {
    if (isFailing === this.#isFailing) return;
    this.#isFailing = isFailing;
    const session = this.#session;
    // A figure in an iframe has no File menu to point to.
    if (session.options.show.has("header")) session.perform(isFailing ? "open unsaved" : "close unsaved");
  }

  /** @param {Piece} piece */
  #noteShowing({ draft, content, turnedTo = 0 }) {
    if (draft && content === this.#content())
      noteShowing(draft.key, { edited: draft.time, time: turnedTo, view: this.#session.lab.briefView() });
  }

  #leavePage() {
    this.#catchUp();
    this.#noteShowing(this.piece);
    DraftWriter.handOver([...this.#known.values()].flatMap((piece) => piece.writer ?? []));
  }
}
