@import dev.sagan.web.metrics.MetricRunsPage
@import dev.sagan.web.page.Area
@import dev.sagan.web.page.Frame
@import dev.sagan.web.page.Live
@param Frame frame
@param MetricRunsPage page
@param String refusal = null
!{var experiment = page.experiment(); var live = refusal == null ? Live.onAnyChange(page.href(page.number())) : null;}
@template.layout.app(frame = frame, title = "Metrics", area = Area.RESULTS, live = live, content = @`
  <header class="topbar">
    @if(experiment == null)@template.part.crumbs("Results", "/clean-results", "Metrics")
    @else @template.part.crumbs("#" + experiment.number(), experiment.href() + "#metrics", "Metrics")@endif
    <div class="buttons push">
      @if(experiment != null)<a class="btn quiet" href="/metrics">Every experiment</a>@endif
      @if(!page.table().rows().isEmpty())<button class="btn" form="runs">Compare ticked runs</button>@endif
    </div>
  </header>
  <div class="page form">
    <h1 class="sr">Metrics</h1>
    <form class="metric-filter" id="finder" method="get" action="/metrics">
      @if(experiment != null)<input type="hidden" name="experiment" value="${experiment.number()}">@endif
      <input class="field code" type="search" name="filter" value="${page.filter()}" aria-label="Filter" autocapitalize="none"
             placeholder="metrics.loss &lt; 0.5 and params.lr = '0.1'">
      <button class="btn">Filter</button>
    </form>
    @template.part.refusal(refusal)
    @if(!page.table().rows().isEmpty())
      <form id="runs" method="get" action="/metrics/compare">@template.metrics.table(page.table(), true)</form>
    @elseif(refusal == null)
      <div class="empty" id="empty">
        <h2>${page.filter().isBlank() ? "No runs yet" : "No run matches"}</h2>
        <p>A job's run shows here once it logs to MLflow, or appends JSON Lines to <code>$SAGAN_METRICS_FILE</code>.</p>
      </div>
    @endif
    @if(page.number() > 1 || page.hasOlder())
      <nav class="buttons" aria-label="Pages">
        @if(page.number() > 1)<a class="btn" href="${page.href(page.number() - 1)}">Newer</a>@endif
        @if(page.hasOlder())<a class="btn" href="${page.href(page.number() + 1)}">Older</a>@endif
      </nav>
    @endif
  </div>
`)
