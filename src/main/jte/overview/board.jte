@import dev.sagan.platform.Texts
@import dev.sagan.web.overview.BoardPage
@import dev.sagan.web.page.Area
@import dev.sagan.web.page.Frame
@import dev.sagan.web.page.Live
@param Frame frame
@param BoardPage page
@template.layout.app(frame = frame, title = "Pipeline", area = Area.PIPELINE, live = Live.onAnyChange("/pipeline"), content = @`
  <header class="topbar">
    <h1>Pipeline</h1><span class="muted wide">${Texts.count(page.total(), "experiment")}</span>@template.part.startButtons()
  </header>
  @if(page.total() == 0)
    <div class="empty" id="empty">
      <h2>No experiments yet</h2>
      <p><a href="/ideas/new">File an idea</a> or <a href="/plans/new">run a plan</a>, and follow it here from stage to stage.</p>
    </div>
  @else
    <div class="board" id="board" role="region" aria-label="Board" tabindex="0">
      @for(var lane : page.lanes())
        <section class="column ${lane.total() == 0 ? "vacant" : ""}" id="column-${lane.column().code()}">
          <h2>${BoardPage.title(lane.column())} <span class="id">${lane.total()}</span></h2>
          <ul>
            @for(var card : lane.cards())
              !{var experiment = card.experiment(); var state = card.state(); var activity = card.activity();}
              <li class="card ${state.tone().code()}" id="card-${experiment.number()}">
                <span class="id">#${experiment.number()} @if(state.isYourTurn())<b>Your turn</b>@endif</span>
                <h3><a href="${experiment.href()}">${experiment.title()}</a></h3>
                @template.part.state(state)
                @if(activity != null && activity.progressPct() != null)
                  <progress max="100" value="${activity.progressPct()}" aria-label="Progress"></progress>
                @endif
                <small>@if(activity == null)@template.part.time(experiment.progress().since())@else${activity.detail()}@endif</small>
              </li>
            @endfor
          </ul>
          @if(lane.total() > lane.cards().size())<a href="/pipeline/${lane.column().code()}">See all ${lane.total()}</a>@endif
        </section>
      @endfor
    </div>
  @endif
`)
