@import dev.sagan.web.page.Icon
<%-- chat.js fills it with the pages under /chat. It lies outside <main>, where no live update reaches. --%>
<aside class="chat-dock" id="chat-dock" aria-label="Chat" hidden>
  <header>
    <h2>Chat</h2>
    <button class="btn quiet push" id="chat-close" aria-label="Close the chat">@template.part.icon(Icon.CLOSE)</button>
  </header>
  <p class="muted" id="chat-notice" role="status"></p>
  <div id="chat-view"></div>
</aside>
