// Each export works on a copy of the lab, in slices, and gives a file's contents.
import { complete, yieldToPage } from "./api.js";

/** @import { Core } from "../build/core.js" */
/** @typedef {{ name: string, signal: AbortSignal, onProgress: (share: number) => void }} Job */

const VIDEO_TYPES = ["video/mp4;codecs=avc1.640028", "video/mp4", "video/webm"];
const [VIDEO_WIDTH, FRAME_RATE, HELD_SECONDS] = [1920, 30, 1];

/** @param {Core.LabHandle} lab @param {Job} job @param {Core.ExportChoice} choice @returns {Promise<Blob>} */
export async function makeFigure(lab, job, { figure, size, ratio }) {
  lab.aim(figure, ...size);
  await complete(lab, job);
  lab.checkFigure(figure);
  if (job.name !== "PNG") return new Blob([lab.svg(figure, ...size)], { type: "image/svg+xml" });
  const canvas = document.createElement("canvas");
  lab.paint(figure, canvas, ...size, ratio, true);
  return new Promise((resolve, reject) =>
    canvas.toBlob((png) => (png ? resolve(png) : reject(new Error("The browser could not make the PNG.")))),
  );
}

/** @param {Core.LabHandle} lab @param {Job} job */
export async function makeCsv(lab, { signal, onProgress }) {
  while (lab.status().progress !== undefined) {
    lab.frame(0);
    await yieldToPage();
    signal.throwIfAborted();
  }
  // Blobs, because a million rows are more than one string may hold.
  const parts = [];
  const csv = lab.csv();
  for (let chunk = csv.nextChunk(); chunk !== undefined; chunk = csv.nextChunk()) {
    parts.push(new Blob([chunk]));
    onProgress(csv.progress());
    await yieldToPage();
    signal.throwIfAborted();
  }
  csv.free();
  return new Blob(parts, { type: "text/csv" });
}

/** Records so many rounds from the `first`, in real time. @param {Core.LabHandle} lab @param {Job} job @param {Core.ExportChoice} choice */
export async function makeVideo(lab, { signal, onProgress }, { first, rounds, seconds }) {
  const mimeType = VIDEO_TYPES.find((type) => globalThis.MediaRecorder?.isTypeSupported(type));
  if (!mimeType) throw new Error("This browser cannot record video.");
  // Play starts after the first phase, and stops within the last.
  lab.setView({ round: first, phase: 0, speed: (rounds - 0.25) / seconds });
  lab.aimAtSlide();
  await complete(lab, { signal });
  // Play at speed shows no step, and so is framed more closely.
  lab.perform("play", null);
  lab.aimAtSlide();
  lab.settle();
  const canvas = document.createElement("canvas");
  lab.paintSlide(canvas, VIDEO_WIDTH);
  const recorder = new MediaRecorder(canvas.captureStream(FRAME_RATE), { mimeType, videoBitsPerSecond: 6e6 });
  /** @type {Promise<Blob>} */
  const recorded = new Promise((resolve) => recorder.addEventListener("dataavailable", ({ data }) => resolve(data)));
  // A hidden tab gets no frames, and would record a still.
  const followTab = () => (document.hidden ? recorder.pause() : recorder.resume());
  recorder.start();
  document.addEventListener("visibilitychange", followTab);
  try {
    for (let [played, last] = [0, performance.now()]; played < seconds + HELD_SECONDS; ) {
      await new Promise(requestAnimationFrame);
      signal.throwIfAborted();
      const gap = Math.min((performance.now() - last) / 1000, 0.5, played < seconds ? seconds - played : 1);
      last = performance.now();
      if (played >= seconds) lab.perform("pause", null);
      lab.frame(gap);
      lab.paintSlide(canvas, VIDEO_WIDTH);
      played += gap;
      onProgress(played / (seconds + HELD_SECONDS));
    }
    if (recorder.state === "inactive") throw new Error("The browser stopped recording.");
  } finally {
    document.removeEventListener("visibilitychange", followTab);
    recorder.stop();
    for (const track of recorder.stream.getTracks()) track.stop();
  }
  return new Blob([await recorded], { type: mimeType.split(";")[0] });
}
