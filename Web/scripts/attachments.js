// Photos and files that wait to go with the next message.
import { find, toast } from "./dom.js";

/** @typedef {{name: string, mediaType: string, data: string}} Attachment */

/** The model scales larger pictures down anyway, and a phone's connection is slow. */
const LONGEST_SIDE_PX = 2000;
const SMALL_PICTURE_BYTES = 1_000_000;
const THUMBNAIL_PX = 72;

export class Attachments {
  /**
   * @param {HTMLElement} form
   * @param {string} storageKey
   * @param {() => void} onChange
   */
  constructor(form, storageKey, onChange) {
    this.picker = find("[type=file]", HTMLInputElement, form);
    this.storageKey = storageKey;
    this.onChange = onChange;
    this.loadingCount = 0;
    /** @type {Attachment[]} */
    this.files = this.load();
    this.draw();
    this.picker.addEventListener("change", () => {
      this.add([...this.picker.files ?? []]);
      this.picker.value = "";
    });
    form.addEventListener("paste", (event) => this.take(event, event.clipboardData));
    document.addEventListener(
      "dragover",
      (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault(),
    );
    document.addEventListener("drop", (event) => this.take(event, event.dataTransfer));
  }

  /** @returns {boolean} */
  get isLoading() {
    return this.loadingCount > 0;
  }

  /**
   * @param {Attachment[]} files
   * @returns {void}
   */
  remove(files) {
    if (files.length) this.set(this.files.filter((file) => !files.includes(file)));
  }

  /**
   * Text that comes with a picture of itself, as from a spreadsheet, is pasted as text.
   * @param {Event} event
   * @param {DataTransfer | null} transfer
   * @returns {void}
   */
  take(event, transfer) {
    if (!transfer?.files.length || (event.type === "paste" && transfer.getData("text/plain"))) return;
    event.preventDefault();
    this.add([...transfer.files]);
  }

  /**
   * @param {File[]} chosen
   * @returns {Promise<void>}
   */
  async add(chosen) {
    const { count, bytes, refusal } = this.picker.dataset;
    this.loadingCount++;
    this.onChange();
    try {
      for (const file of chosen) {
        const content = await scaledDown(file);
        const size = this.files.reduce((sum, each) => sum + each.data.length * 0.75, content.size);
        if (this.files.length >= Number(count) || size > Number(bytes)) throw new Error(refusal);
        const data = await base64(content);
        this.set([...this.files, { name: file.name, mediaType: content.type, data }]);
      }
    } catch (problem) {
      toast(problem);
    }
    this.loadingCount--;
    this.onChange();
  }

  /**
   * @param {Attachment[]} files
   * @returns {void}
   */
  set(files) {
    this.files = files;
    try {
      sessionStorage.removeItem(this.storageKey);
      if (files.length) sessionStorage.setItem(this.storageKey, JSON.stringify(files));
    } catch {
      // The attachments are too large to store across a reload. The originals are still on the device.
    }
    this.draw();
    this.onChange();
  }

  /** @returns {Attachment[]} */
  load() {
    try {
      return JSON.parse(sessionStorage.getItem(this.storageKey) ?? "[]");
    } catch {
      return [];
    }
  }

  /** @returns {void} */
  draw() {
    find("#attached", HTMLElement).replaceChildren(...this.files.map((file) => {
      const chip = Object.assign(document.createElement("button"), { type: "button", className: "chip" });
      chip.setAttribute("aria-label", `Remove ${file.name}`);
      chip.append(Object.assign(document.createElement("span"), { className: "title", textContent: file.name }), "×");
      chip.addEventListener("click", () => this.remove([file]));
      if (file.mediaType.startsWith("image/")) thumbnail(file).then((canvas) => chip.prepend(canvas), () => {});
      return chip;
    }));
  }
}

/**
 * As a JPEG, which also serves formats that the model cannot read. What the browser cannot decode stays as it is.
 * @param {File} file
 * @returns {Promise<Blob>}
 */
async function scaledDown(file) {
  const isFine = /^image\/(png|jpeg|gif|webp)$/.test(file.type) && file.size < SMALL_PICTURE_BYTES;
  if (isFine || !file.type.startsWith("image/")) return file;
  const canvas = await painted(file, LONGEST_SIDE_PX).catch(() => null);
  return await new Promise((resolve) =>
    canvas ? canvas.toBlob((blob) => resolve(blob ?? file), "image/jpeg", 0.85) : resolve(file)
  );
}

/**
 * @param {Attachment} file
 * @returns {Promise<HTMLCanvasElement>}
 */
function thumbnail(file) {
  return painted(new Blob([Uint8Array.from(atob(file.data), (letter) => letter.charCodeAt(0))]), THUMBNAIL_PX);
}

/**
 * @param {Blob} picture
 * @param {number} longestSide
 * @returns {Promise<HTMLCanvasElement>}
 */
async function painted(picture, longestSide) {
  const bitmap = await createImageBitmap(picture);
  const scale = Math.min(1, longestSide / Math.max(bitmap.width, bitmap.height));
  const [width, height] = [Math.ceil(bitmap.width * scale), Math.ceil(bitmap.height * scale)];
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const context = canvas.getContext("2d");
  if (!context) throw new Error("This browser cannot draw the picture.");
  // JPEG has no transparency, and would turn it black.
  context.fillStyle = "white";
  context.fillRect(0, 0, width, height);
  context.drawImage(bitmap, 0, 0, width, height);
  bitmap.close();
  return canvas;
}

/**
 * @param {Blob} content
 * @returns {Promise<string>}
 */
function base64(content) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).replace(/^[^,]*,?/, ""));
    reader.onerror = () => reject(new Error("This file could not be read. A folder cannot be attached."));
    reader.readAsDataURL(content);
  });
}
