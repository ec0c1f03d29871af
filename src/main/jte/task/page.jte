@import dev.sagan.journal.Days
@import dev.sagan.literature.CitedPaper
@import dev.sagan.todos.Phase
@import dev.sagan.web.agent.AskPage
@import dev.sagan.web.discussion.DiscussionForm
@import dev.sagan.web.knowledge.Connections
@import dev.sagan.web.page.Area
@import dev.sagan.web.page.Formats
@import dev.sagan.web.page.Frame
@import dev.sagan.web.page.Prose
@import dev.sagan.web.page.State
@import dev.sagan.web.task.TaskPage
@import java.util.List
@param Frame frame
@param TaskPage page
@param Connections connections
@param String refusal = null
@param List<CitedPaper> cited = List.of()
!{var todo = page.todo(); var details = todo.details(); var project = page.project().orElse(null); var plan = todo.plan();}
@template.layout.app(frame = frame, title = todo.marker() + " " + details.text(), area = Area.TASKS, live = page.live(), content = @`
  <header class="topbar">
    @template.part.crumbs("Tasks", "/tasks", todo.marker())
    <form class="buttons push" id="status-moves" method="post" action="${todo.href()}/status">
      @template.part.csrf(frame)
      <a class="btn" href="${AskPage.href(todo.entity())}">Ask…</a>
      <a class="btn" href="${todo.href()}/edit">Edit</a>
      <a class="btn" href="/share/todo/${todo.id().toString()}">Share</a>
      @if(todo.status().isClosed())
        <button class="btn" name="status" value="OPEN">Reopen</button>
      @elseif(!todo.phase().isSagans())
        @if(todo.phase() != Phase.DELIVERED)<button class="btn" name="status" value="DONE">Mark done</button>@endif
        <button class="btn" name="status" value="ARCHIVED">Archive</button>
      @endif
    </form>
  </header>
  <div class="page split">
    <div class="stack" id="story">
      <header id="heading">
        <h1>${details.text()}</h1>
        <p class="meta">
          <span id="status" role="status">@template.part.state(TaskPage.state(todo))</span>
          <span>Filed @template.part.time(todo.createdAt(), "moment")</span>
          @if(details.due() != null)<span>Due ${Days.brief(details.due())}</span>@endif
          @if(details.intent() != null)<span>${Formats.words(details.intent().code())}</span>@endif
          @if(todo.convertedTo() != null)<a href="/e/experiment/${todo.convertedTo().toString()}">It became an experiment</a>@endif
          @if(project != null)<a href="${project.href()}">${project.title()}</a>@endif
          @if(page.linked() != null)<span>About <a href="${page.linked().href()}">${page.linked().text()}</a></span>@endif
        </p>
      </header>
      @template.part.refusal(refusal)
      @template.library.cited(cited)
      <div class="refusal" id="plan-changed" role="alert" data-plan-changed hidden>
        <p>This task has moved on since you opened it. <a href="${todo.href()}">Load it again</a></p>
      </div>
      @if(details.bodyMd() != null)<div class="prose" id="body">${Prose.linked(details.bodyMd())}</div>@endif
      @if(todo.phase() == Phase.PLAN_PENDING)
        <section id="plan"><header class="head"><h2>Plan</h2></header><div class="prose">${Prose.linked(plan.markdown())}</div></section>
      @endif
      @if(todo.phase() != Phase.DELIVERED)@template.task.turn(frame, page)@endif
      @for(var delivery : page.deliveries())
        @template.delivery.offers(frame, delivery)
      @endfor
      @if(!page.deliveries().isEmpty())
        @template.delivery.report(page.deliveries().getFirst())
        @template.delivery.changes(page.deliveries().getFirst(), page.diff())
      @endif
      @if(todo.phase() == Phase.DELIVERED)@template.task.turn(frame, page)@endif
      @if(plan != null && todo.phase() != Phase.PLAN_PENDING)
        <details class="fold" id="settled-plan">
          <summary>${plan.approved() ? "The approved plan" : "The last plan, which was not approved"}</summary>
          <div class="prose">${Prose.linked(plan.markdown())}</div>
        </details>
      @endif
      @if(todo.isConvertible())
        <form class="buttons" id="convert" method="post" action="${todo.href()}/convert">
          @template.part.csrf(frame)
          <button class="btn">Make it an experiment</button><small>If it needs jobs and verdicts. The task is then archived.</small>
        </form>
      @endif
      @for(var asked : page.questions())@template.agent.answer(asked)@endfor
      @template.discussion.comments(frame.csrfToken(), page.discussion())
    </div>
    <div class="stack" id="aside">
      @if(!page.runs().isEmpty())
        <section id="agent-runs">
          <header class="head"><h2>Agent runs</h2></header>
          <ul class="rows compact">
            @for(var asked : page.runs())
              !{var run = asked.run();}
              <li id="run-${run.id().toString()}">
                <h3><a href="/agent/${run.id().toString()}">${Formats.words(run.persona().code())}</a></h3>
                @template.part.state(State.of(run.status()))
                <small>${Formats.spent(run)}</small>
              </li>
            @endfor
          </ul>
        </section>
      @endif
      @template.knowledge.links(frame, connections)
      <section id="timeline">
        <header class="head"><h2>Timeline</h2><span class="muted">Newest first</span></header>
        @template.part.timeline(page.timeline())
      </section>
    </div>
  </div>
`)
