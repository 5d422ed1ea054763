export default {
  title: "Alert",
  render: ({ text, kind }) =>
    Object.assign(document.createElement("p"), { className: `alert ${kind}`, textContent: text }),
};

export const Success = { args: { text: "Your changes are saved.", kind: "success" } };
export const Failure = { args: { text: "The card was declined.", kind: "error" } };
export const Busy = { args: { text: "Uploading 3 files", kind: "busy" } };
