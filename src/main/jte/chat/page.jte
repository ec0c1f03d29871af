@import dev.sagan.web.chat.ChatPage
@import dev.sagan.web.page.Frame
@param Frame frame
@param ChatPage page
@param String refusal = null
!{var chat = page.chat();}
@template.layout.app(frame = frame, title = page.title(), area = null, live = page.live(), content = @`
  <header class="topbar"><h1>Chat</h1></header>
  <div class="page narrow">
    <div class="chat" id="chat" data-href="${chat.href()}" data-awaiting="${page.isUnderWay() ? "agent" : null}">
      <form class="byline" id="chat-heading" method="post" action="${chat.href()}/archive">
        @template.part.csrf(frame)
        <a href="/chat">All conversations</a>
        <button class="link push" name="archived" value="${String.valueOf(!chat.archived())}">${chat.archived() ? "Restore" : "Archive"}</button>
      </form>
      <h2>@if(page.about() == null)About everything@else${"About"} <a href="${page.about().href()}">${page.about().title()}</a>@endif</h2>
      <ol class="exchanges" id="exchanges" aria-live="polite">
        @for(var exchange : page.exchanges())@template.chat.exchange(exchange, page.showsTaskOf(exchange))@endfor
      </ol>
      @if(page.isUnderWay())
        <form id="chat-stop" method="post" action="${chat.href()}/stop">@template.part.csrf(frame)<button class="btn">Stop</button></form>
      @endif
      @template.part.refusal(refusal)
      <form class="note" id="chat-form" method="post" action="${chat.href()}">
        @template.part.csrf(frame)
        @template.chat.box(page.typed())
      </form>
    </div>
  </div>
`)
