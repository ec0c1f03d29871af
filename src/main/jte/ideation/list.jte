@import dev.sagan.ideation.IdeaSession
@import dev.sagan.web.ideation.SessionsPage
@import dev.sagan.web.page.Area
@import dev.sagan.web.page.Frame
@import dev.sagan.web.page.Icon
@param Frame frame
@param SessionsPage page
@template.layout.app(frame = frame, title = "Ideation", area = Area.IDEATION, live = page.rows().live(), content = @`
  <header class="topbar"><h1>Ideation</h1><a class="btn push" href="/ideas/new">@template.part.icon(Icon.PLUS)New idea</a></header>
  <div class="page split ideation">
    <section id="sessions">
      <header class="head"><h2>Sessions</h2></header>
      @if(page.rows().items().isEmpty())
        <p class="muted" id="empty">
          None yet. Press Ideas on a result, belief, paper or project. You get questions made for it, and each answer is a card
          that can become an experiment or a task.
        </p>
      @endif
      <ul class="rows">
        @for(var row : page.rows().items())
          !{var session = row.session();}
          <li id="session-${session.id().toString()}">
            <div>
              <h3><a href="${session.href()}">${session.title()}</a></h3>
              <small>${SessionsPage.noun(session.source())}${session.status() == IdeaSession.Status.ARCHIVED ? " · Archived" : ""}</small>
            </div>
            <span class="muted">${row.open()} open, ${row.promoted()} filed</span>
            <small>@template.part.time(session.updatedAt())</small>
          </li>
        @endfor
      </ul>
      @template.part.pager(page.rows())
    </section>
    @if(!page.starts().isEmpty())
      <section id="starts">
        <header class="head"><h2>Start from</h2></header>
        <ul class="rows compact">
          @for(var start : page.starts())
            <li>@template.ideation.start(frame, start.entity(), start.title(), "as-link")<small>${SessionsPage.noun(start.entity())}</small></li>
          @endfor
        </ul>
      </section>
    @endif
  </div>
`)
