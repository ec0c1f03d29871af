@import dev.sagan.literature.CitedPaper
@import dev.sagan.platform.Amounts
@import dev.sagan.platform.Texts
@import dev.sagan.timeline.Entity
@import dev.sagan.timeline.EntityKind
@import dev.sagan.web.agent.AgentRunPage
@import dev.sagan.web.page.Area
@import dev.sagan.web.page.Formats
@import dev.sagan.web.page.Frame
@import dev.sagan.web.page.Icon
@import dev.sagan.web.page.State
@import java.util.List
@param Frame frame
@param AgentRunPage page
@param List<CitedPaper> cited = List.of()
!{var run = page.run(); var scope = page.scope(); var title = Formats.words(run.role().code()) + " of " + scope.name();}
@template.layout.app(frame = frame, title = title, area = Area.AGENTS, live = page.live(), content = @`
  <header class="topbar">
    @template.part.crumbs("Agent runs", "/agent", title)
    @template.discussion.link(new Entity(EntityKind.AGENT_RUN, run.id()))
  </header>
  <div class="page narrow form">
    <header>
      <h1>${run.request()}</h1>
      <p class="meta">
        <span id="status" role="status">@template.part.state(State.of(run.status()))</span>
        <span>${run.provider().label()}</span>
        <span>Started @template.part.time(run.createdAt(), "moment")</span>
        @if(run.costUsd() != null)<span>${Amounts.dollars(run.costUsd())} at list prices</span>@endif
        @if(run.tokens().total() > 0)<span>${Formats.tokens(run.tokens().total())}</span>@endif
        @if(run.isClosedBook())<span>No repository or tools</span>@else<span>From <code>${Texts.shortHash(run.commit())}</code></span>@endif
        @if(run.branchName() != null)<span>On <code>${run.branchName()}</code></span>@endif
      </p>
      <p class="meta"><a href="${scope.href()}">${scope.text()}</a></p>
    </header>
    @template.agent.standing(frame, page)
    @template.library.cited(cited)
    @if(page.asked() != null)
      @template.agent.answer(page.asked())
      @if(page.asked().todoId() != null)<p id="task"><a href="/e/todo/${page.asked().todoId().toString()}">Open its task</a></p>@endif
    @endif
    <ol class="transcript" id="transcript" aria-label="Transcript" data-append>
      @for(var event : page.events())<li id="entry-${event.position()}">@template.agent.entry(event)</li>@endfor
    </ol>
    @if(page.hasMore())
      <a id="more" href="${page.live().source()}" data-more>Later entries</a>
    @elseif(run.status().isWorking() && run.waiting() == null)
      <p id="working">@template.part.state(State.plain(Icon.RUN, "At work"))</p>
    @endif
  </div>
`)
