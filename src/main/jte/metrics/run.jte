@import dev.sagan.platform.Texts
@import dev.sagan.web.metrics.MetricRunPage
@import dev.sagan.web.page.Formats
@import dev.sagan.web.page.Area
@import dev.sagan.web.page.Frame
@param Frame frame
@param MetricRunPage page
!{var run = page.row().run(); var experiment = page.row().experiment(); var mostFiles = 200;}
@template.layout.app(frame = frame, title = run.name(), area = Area.RESULTS, live = page.live(), content = @`
  <header class="topbar">@template.part.crumbs("Metrics", "/metrics", "Run")</header>
  <div class="page">
    <header>
      <h1>${run.name()}</h1>
      <p class="meta">
        @template.part.state(page.row().state())
        <span>Started @template.part.time(run.startedAt())</span>
        @if(experiment != null)<a href="${experiment.href()}#metrics">#${experiment.number()} ${experiment.title()}</a>@endif
        @if(run.jobId() != null)<a href="/api/jobs/${run.jobId().toString()}/log.txt">Log</a>@endif
        @if(page.parentHref().isPresent())<a href="${page.parentHref().get()}">Parent run</a>@endif
        @if(run.groupId() != 0)<span>MLflow experiment: ${page.group().name()}</span>@endif
      </p>
    </header>
    @if(!run.problems().isEmpty())
      <section class="panel" id="problems">
        <h2>${run.badLines() > 0 ? "Its metrics file has " + Texts.count(run.badLines(), "bad line") : "Its metrics file was not all read"}</h2>
        <ul>@for(var problem : run.problems())<li>${problem}</li>@endfor</ul>
      </section>
    @endif
    <section id="metrics" aria-label="Metrics">
      @template.metrics.narrow(page.charts(), page.only())
      @template.metrics.charts(page.charts())
      @if(run.metrics().isEmpty())
        <p class="muted">It has logged no metric.</p>
      @else
        <table class="table latest">
          <thead>
            <tr>
              <th scope="col">Metric</th><th scope="col" class="num">Latest</th>
              <th scope="col" class="num">Step</th><th scope="col" class="num">Points</th>
            </tr>
          </thead>
          <tbody>
            @for(var metric : run.metrics().entrySet())
              <tr>
                <th scope="row">${metric.getKey()}</th>
                <td class="num" data-label="Latest">${metric.getValue().text()}</td>
                <td class="num" data-label="Step">${metric.getValue().step()}</td>
                <td class="num" data-label="Points">${metric.getValue().points()}</td>
              </tr>
            @endfor
          </tbody>
        </table>
      @endif
    </section>
    @if(!run.params().isEmpty())
      <section id="params"><header class="head"><h2>Params</h2></header>@template.metrics.pairs(run.params())</section>
    @endif
    @if(!page.files().isEmpty())
      <section id="files">
        <header class="head">
          <h2>Logged files</h2>
          @if(page.files().size() > mostFiles)<a class="push" href="/api/metric-runs/${run.id().toString()}">All ${page.files().size()}, as JSON</a>@endif
        </header>
        <ul class="rows compact">
          @for(var file : page.files().stream().limit(mostFiles).toList())
            <li><a href="${page.href(file)}" download>${file.path()}</a><small>${Formats.size(file.bytes())}</small></li>
          @endfor
        </ul>
      </section>
    @endif
    <details class="fold" id="tags"><summary>Tags</summary>@template.metrics.pairs(run.tags())</details>
  </div>
`)
