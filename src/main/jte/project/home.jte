@import dev.sagan.platform.Amounts
@import dev.sagan.web.discussion.DiscussionForm
@import dev.sagan.web.knowledge.Connections
@import dev.sagan.web.markup.MathProse
@import dev.sagan.web.page.Area
@import dev.sagan.web.page.Formats
@import dev.sagan.web.page.Frame
@import dev.sagan.web.page.Icon
@import dev.sagan.web.page.Live
@import dev.sagan.web.page.State
@import dev.sagan.web.project.NarrativePage
@import dev.sagan.web.project.ProjectHomePage
@import dev.sagan.web.result.ResultTitle
@import dev.sagan.web.task.TaskPage
@import gg.jte.Content
@param Frame frame
@param ProjectHomePage page
@param Connections connections
!{var project = page.project(); var id = project.id().toString(); var work = page.work(); var published = page.published();}
@template.layout.app(frame = frame, title = project.title(), area = Area.PROJECTS, live = Live.onAnyChange(project.href()), content = @`
  <header class="topbar">
    @template.part.crumbs("Projects", "/projects", "Project")
    <div class="buttons push">
      @template.ideation.start(frame, page.entity())
      <a class="btn" href="${project.href()}/edit">Edit</a>
      <a class="btn" href="/share/project/${id}">Share</a>
    </div>
  </header>
  <div class="page split project">
    <div class="stack" id="story">
      <header>
        <h1>${project.title()}</h1>
        <p class="meta">
          @template.part.state(ProjectHomePage.state(project))
          @if(page.publicPath() == null)<span>No public page</span>@else<a href="${page.publicPath()}">Public page</a>@endif
          <a href="/settings/projects/${id}">${project.settings().repository() == null ? "Add a repository" : "Settings"}</a>
        </p>
      </header>
      @if(project.summaryMd() != null)<div class="prose" id="summary">${MathProse.linked(project.summaryMd())}</div>@endif
      @if(published != null)
        <section class="panel" id="published">
          <header class="head">
            <h2><a href="${published.href()}">${published.text().title()}</a></h2>
            <span class="muted">Published @template.part.time(published.publishedAt())</span>
          </header>
          <p>${MathProse.plain(page.lead())}</p>
        </section>
      @endif
      <section id="beliefs">
        <header class="head"><h2>Beliefs</h2><a class="push" href="/beliefs/new?project=${id}">New belief</a></header>
        @if(work.beliefs().isEmpty())<p class="muted">None yet. State one, and the results that test it will move it.</p>@endif
        @template.project.rows(id = "beliefs", rows = work.beliefs().stream().<Content>map(belief -> @`
          <li>
            <h3><span class="id">${belief.marker()}</span><a href="${belief.href()}">${belief.title()}</a></h3>
            <small>
              ${Formats.words(belief.content().standing())}
              @if(work.citingRetracted().contains(belief.id()))<br>@template.part.state(State.notice(Icon.WARN, "Rests on a retracted result"))@endif
            </small>
          </li>
        `).toList())
      </section>
      <section id="results">
        <header class="head"><h2>Results</h2></header>
        @if(work.results().isEmpty())<p class="muted">None yet.</p>@endif
        @template.project.rows(id = "results", rows = work.results().stream().<Content>map(result -> @`
          <li>
            <h3><a href="${result.href()}">${ResultTitle.of(result.text().title()).claim()}</a></h3>
            @template.part.state(State.of(result.status()))
          </li>
        `).toList())
      </section>
      <section id="experiments">
        <header class="head">
          <h2>Experiments</h2><a class="push" href="/pipeline?project=${id}">On the board</a><a href="/ideas/new?project=${id}">New idea</a>
        </header>
        @if(work.experiments().isEmpty())<p class="muted">None yet.</p>@endif
        @template.project.rows(id = "experiments", rows = work.experiments().stream().<Content>map(row -> @`
          <li>
            <h3><span class="id">#${row.experiment().number()}</span><a href="${row.experiment().href()}">${row.experiment().title()}</a></h3>
            @if(row.spentUsd().signum() > 0)<small>${Amounts.dollars(row.spentUsd())}</small>@endif
            @template.part.state(State.of(row.experiment()))
          </li>
        `).toList())
      </section>
      @template.discussion.comments(frame.csrfToken(), page.discussion())
    </div>
    <div class="stack" id="aside">
      <section id="narratives">
        <header class="head"><h2>Narratives</h2><a class="push" href="${project.href()}/narratives/new">New draft</a></header>
        @template.project.rows(id = "narratives", rows = page.narratives().stream().<Content>map(narrative -> @`
          <li><h3><a href="${narrative.href()}">${narrative.text().title()}</a></h3>@template.part.state(NarrativePage.state(narrative))</li>
        `).toList())
        <form class="review" id="literature-review" method="post" action="${project.href()}/literature-review">
          @template.part.csrf(frame)
          @if(page.isReviewing())
            <p role="status">@template.part.state(State.plain(Icon.RUN, "Drafting a literature review"))</p>
          @else
            <button class="btn">Draft a literature review</button>
            @if(page.review() != null)<small>Last time: ${page.review().note()}</small>@endif
          @endif
        </form>
      </section>
      <section id="spend">
        <header class="head"><h2>Spend</h2><b class="push">${Amounts.dollars(work.totalUsd())}</b></header>
        <ul class="rows compact">
          @for(var part : work.spent().entrySet())
            <li><span>${ProjectHomePage.words(part.getKey())}</span><span>${Amounts.dollars(part.getValue())}</span></li>
          @endfor
        </ul>
      </section>
      @if(!work.openIdeas().isEmpty())
        <section id="ideas">
          <header class="head"><h2>Idea cards</h2></header>
          @template.project.rows(id = "ideas", rows = work.openIdeas().stream().<Content>map(card -> @`
            <li><h3><a href="${card.href()}">${card.text().title()}</a></h3></li>
          `).toList())
        </section>
      @endif
      @if(!work.openTasks().isEmpty())
        <section id="tasks">
          <header class="head"><h2>Open tasks</h2></header>
          @template.project.rows(id = "tasks", rows = work.openTasks().stream().<Content>map(todo -> @`
            <li>
              <h3><span class="id">${todo.marker()}</span><a href="${todo.href()}">${todo.details().text()}</a></h3>
              @template.part.state(TaskPage.state(todo))
            </li>
          `).toList())
        </section>
      @endif
      @template.knowledge.links(frame, connections)
    </div>
  </div>
`)
