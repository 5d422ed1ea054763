import { describe } from "./api.js";
import { find, make } from "./dom.js";

/** @param {HTMLFormElement} form */
function clearProblems(form) {
  form.querySelectorAll(".problem").forEach((problem) => problem.remove());
  form.querySelectorAll("[aria-invalid]").forEach((field) => (field.ariaInvalid = null));
}

/**
 * Says under each invalid field what is wrong with it. Returns whether all are valid.
 * @param {HTMLFormElement} form
 */
function validate(form) {
  const invalid = /** @type {HTMLInputElement[]} */ ([...form.querySelectorAll(":invalid")]);
  for (const field of invalid) {
    field.ariaInvalid = "true";
    const text = field.validity.valueMissing ? "This is required." : field.title;
    field.after(make("small", { class: "problem" }, text));
  }
  invalid[0]?.focus();
  return invalid.length === 0;
}

/**
 * Opens a dialog's form. It closes when `submit` succeeds, and otherwise shows why not.
 * @param {string} id
 * @param {(values: Record<string, FormDataEntryValue>) => Promise<unknown>} submit
 * @param {(form: HTMLFormElement) => void} [prepare]
 */
export function openForm(id, submit, prepare) {
  const dialog = find(`#${id}`, document, HTMLDialogElement);
  const form = find("form", dialog, HTMLFormElement);
  const button = find("footer :last-child", form, HTMLButtonElement);
  form.reset();
  form.autocomplete = "off";
  form.spellcheck = false;
  clearProblems(form);
  prepare?.(form);
  form.onsubmit = async (event) => {
    event.preventDefault();
    clearProblems(form);
    if (!validate(form)) {
      return;
    }
    button.disabled = true;
    try {
      await submit(Object.fromEntries(new FormData(form)));
      dialog.close();
    } catch (error) {
      find("footer", form).before(make("p", { class: "problem", role: "alert" }, describe(error)));
    } finally {
      button.disabled = false;
    }
  };
  dialog.showModal();
}

/**
 * @param {{ title: string, detail: string, button: string }} words
 * @param {() => Promise<unknown>} confirmed
 */
export function askToConfirm(words, confirmed) {
  openForm("confirm", confirmed, (form) => {
    find("h2", form).textContent = words.title;
    find("p", form).textContent = words.detail;
    find(".danger", form).textContent = words.button;
  });
}

/**
 * @param {string} title
 * @param {string} current
 * @param {(values: object) => Promise<unknown>} save
 */
export function askForName(title, current, save) {
  openForm("rename", save, (form) => {
    find("h2", form).textContent = title;
    find("input", form, HTMLInputElement).value = current;
  });
}

/** @param {string[]} programs */
export function offerPrograms(programs) {
  /** @param {HTMLFormElement} form */
  return (form) =>
    find("select", form).replaceChildren(...programs.map((name) => new Option(name, name)));
}
