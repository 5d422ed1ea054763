export default {
  title: "Button",
  render: ({ label, kind = "", disabled = false }) =>
    Object.assign(document.createElement("button"), {
      className: `button ${kind}`,
      textContent: label,
      disabled,
    }),
};

export const Plain = { args: { label: "Cancel" } };
export const Primary = { args: { label: "Save changes", kind: "primary" } };
export const Disabled = { args: { label: "Save changes", kind: "primary", disabled: true } };
