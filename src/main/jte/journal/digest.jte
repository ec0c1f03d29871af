@import dev.sagan.web.discussion.DiscussionForm
@import dev.sagan.web.journal.DigestPage
@import dev.sagan.web.page.Area
@import dev.sagan.web.page.Frame
@import dev.sagan.web.page.Icon
@import dev.sagan.web.page.Live
@import dev.sagan.web.page.Prose
@import dev.sagan.web.page.State
@param Frame frame
@param DigestPage page
!{var digest = page.digest();}
@template.layout.app(frame = frame, title = digest.title(), area = Area.JOURNAL, live = Live.onAnyChange(digest.href()), content = @`
  <header class="topbar">
    @template.part.crumbs("Digests", "/digests", digest.title())
    <div class="buttons push">
      <a class="btn" href="${digest.href()}/edit">Edit</a>
      <a class="btn solid" href="/share/weekly_digest/${digest.id().toString()}">Send…</a>
    </div>
  </header>
  <div class="page narrow journal">
    <header>
      <h1>${digest.title()}</h1>
      <p class="meta">
        @template.part.state(DigestPage.state(page.out()))
        @if(!page.sentTo().isEmpty())<span>With ${String.join(", ", page.sentTo())}</span>@endif
        @if(digest.agentRunId() != null && digest.editedAt() == null)
          <a href="/agent/${digest.agentRunId().toString()}">${digest.origin()}</a>
        @else
          <span>${digest.origin()}</span>
        @endif
        @if(digest.note() != null && digest.editedAt() == null)<span>${digest.note()}</span>@endif
      </p>
    </header>
    @if(page.drafting())
      <p role="status">@template.part.state(State.plain(Icon.RUN, "An agent is redrafting this. If you edit or send it first, it stays as it is."))</p>
    @endif
    @for(var result : page.retracted())
      <p class="retracted">
        @template.part.state(State.notice(Icon.WARN, "Retracted since this was drafted:"))
        <a href="${result.href()}">${result.text().title()}</a>
      </p>
    @endfor
    <article class="prose digest" id="digest">${Prose.linked(digest.bodyMd())}</article>
    <form class="buttons" method="post" action="${digest.href()}/sent">
      @template.part.csrf(frame)
      @if(digest.sentAt() == null)
        <button class="btn" name="sent" value="true">Mark as sent</button><small>If you passed it on yourself. This sends nothing.</small>
      @else
        <button class="btn" name="sent" value="false">Take the mark off</button>
        <small>Marked as sent, @template.part.time(digest.sentAt(), "moment")</small>
      @endif
    </form>
    @template.discussion.comments(frame.csrfToken(), page.discussion())
  </div>
`)
