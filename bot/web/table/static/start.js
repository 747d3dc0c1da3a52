// Starts a page's main.js, or says that the browser is too old for it. So this is a plain ES5 script.

(function () {
  var isTable = document.body.id === "table";
  // Chromium has had `inset` since 87, and iOS has had dialogs since 15.4.
  if ("HTMLDialogElement" in window && CSS.supports("inset", "0")) {
    var main = document.createElement("script");
    main.type = "module";
    main.src = /** @type {HTMLLinkElement} */ (document.querySelector("link[rel=modulepreload]")).href;
    document.head.appendChild(main);
    return;
  }

  /** @type {Record<string, string[]>} */
  var messages = {};
  var sentence = document.createElement("p");
  sentence.className = "too-old";
  document.body.textContent = "";
  document.body.appendChild(sentence);

  /** @param {string} english */
  function t(english) {
    return (messages[english] || [english])[0];
  }

  // Telegram encodes the person's details twice in the address.
  var inTelegram = /language_code(?:%25[0-9A-F]{2}|%2B)+([a-z]{2,3})/.exec(location.hash);
  var request = new XMLHttpRequest();
  request.open("GET", "../words/" + (inTelegram ? inTelegram[1] : navigator.language.split("-")[0]) + ".json");
  request.onloadend = function () {
    if (request.status === 200) messages = JSON.parse(request.responseText).messages;
    sentence.textContent = isTable
      ? t("This device is too old for the live table, so close it and play in the chat.")
      : t("This browser is too old for this page, so follow the tournament in the chat.");
  };
  request.send();
})();
