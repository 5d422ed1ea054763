// A page is hard once F2 is pressed. Its twin is plain from the start.
window.plain = location.search.includes("plain");
window.late = (url) => (window.plain ? url : `${url}?late`);
window.otherOrigin = `http://localhost:${location.port}`;
window.when = (hard, plain = hard) =>
  window.plain ? plain() : addEventListener("keydown", hard, { once: true });
