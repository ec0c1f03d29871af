@import dev.sagan.conversations.Chat
@import dev.sagan.web.chat.ChatsPage
@import dev.sagan.web.page.Frame
@param Frame frame
@param ChatsPage page
@param String refusal = null
!{var here = page.here(); var title = page.archived() ? "Archived conversations" : "Chat";}
@template.layout.app(frame = frame, title = title, area = null, content = @`
  <header class="topbar"><h1>${title}</h1></header>
  <div class="page narrow">
    <div class="chat" id="chat" data-href="${page.chats().path()}">
      @template.part.refusal(refusal)
      @if(!page.archived())
        <form class="note" id="chat-form" method="post" action="/chat">
          @template.part.csrf(frame)
          @if(here != null)
            <div class="control">
              <label for="chat-about">About</label>
              <select class="field" id="chat-about" name="about">
                <option value="${here.entity().kind().code()}/${here.entity().id().toString()}">${here.title()}</option>
                <option value="">Everything</option>
              </select>
            </div>
          @endif
          @if(page.projects().size() > 1)
            <div class="control">
              <label for="chat-project">Repository</label>
              <select class="field" id="chat-project" name="project">
                <option value="">${here == null || here.home() == null ? "Choose one for Improve" : "That of the record"}</option>
                @for(var project : page.projects())<option value="${project.id().toString()}">${project.title()}</option>@endfor
              </select>
            </div>
          @endif
          @template.chat.box(page.typed())
        </form>
      @endif
      <section>
        <header class="head">
          <h2>Saved conversations</h2>
          <a class="muted push" href="${page.archived() ? "/chat" : "/chat/archived"}">${page.archived() ? "Current" : "Archived"}</a>
        </header>
        @if(page.chats().items().isEmpty())<p class="muted">There are none.</p>@endif
        <ul class="rows compact">
          @for(Chat chat : page.chats().items())
            <li>
              <h3><a href="${chat.href()}">${chat.title() == null ? "New conversation" : chat.title()}</a></h3>
              <small>@template.part.time(chat.updatedAt())</small>
            </li>
          @endfor
        </ul>
        @template.part.pager(page.chats())
      </section>
    </div>
  </div>
`)
