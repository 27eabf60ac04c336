// Runs in place of a page that the browser asked for without a credential, since a navigation cannot carry a header.
// It asks for the same address with the stored token, and writes the answer into this document.
//
// This is a classic script and its requests block, so the browser takes the result for the page itself: the address,
// the history, the scroll position and the load event all behave as usual.
{
  const { token: given, next } = document.currentScript?.dataset ?? {};
  if (given !== undefined) localStorage.setItem("token", given);

  /**
   * @param {string} method
   * @param {string} address
   * @param {string} [body]
   * @returns {XMLHttpRequest}
   */
  const ask = (method, address, body) => {
    const request = new XMLHttpRequest();
    request.open(method, address, false);
    request.setRequestHeader("Accept", "text/html");
    const token = localStorage.getItem("token");
    if (token) request.setRequestHeader("Authorization", `Bearer ${token}`);
    // Tells the server not to answer with this script again.
    request.setRequestHeader("X-ILS-Sign-In", "1");
    request.send(body);
    return request;
  };

  const here = new URL(location.href);
  // A previewed page may have pushed this browser's cookie out.
  const spare = localStorage.getItem("spare");
  if (spare && given === undefined) ask("POST", "/cookies/renew", spare);
  if (next) {
    location.replace(next);
  } else if (here.pathname.startsWith("/api/")) {
    // A picture or a file, opened in a tab of its own.
    const answer = ask("POST", `/signature${here.search}`, here.pathname);
    here.searchParams.set("signature", answer.responseText);
    location.replace(answer.status === 200 ? here : "/pair");
  } else {
    try {
      const answer = ask("GET", here.href);
      if (answer.responseURL !== here.href.split("#")[0]) history.replaceState(null, "", answer.responseURL);
      document.write(answer.responseText);
    } catch {
      document.write(`<meta http-equiv="refresh" content="3"><p>ILS cannot be reached. This page keeps trying.</p>`);
    }
  }
}
