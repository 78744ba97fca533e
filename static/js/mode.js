// Loaded before the page is drawn, so that it never flashes the wrong colours or a secret.
if (localStorage.mode) document.documentElement.dataset.mode = localStorage.mode;
document.documentElement.toggleAttribute("data-screened", sessionStorage.screened === "true");
