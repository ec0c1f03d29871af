@import dev.sagan.platform.Texts
@import dev.sagan.web.metrics.ComparePage
@import dev.sagan.web.page.Area
@import dev.sagan.web.page.Frame
@param Frame frame
@param ComparePage page
!{var rows = page.table().rows(); var differing = page.comparison().differingParams(); var shared = page.comparison().sharedParams();}
@template.layout.app(frame = frame, title = "Compare runs", area = Area.RESULTS, live = page.live(), content = @`
  <header class="topbar">@template.part.crumbs("Metrics", "/metrics", "Compare")</header>
  <div class="page">
    <h1>${Texts.count(rows.size(), "run")}</h1>
    <section id="differences" class="sideways" tabindex="0" aria-label="Differing params">
      <table class="matrix">
        @template.metrics.columns(page.table(), "Differing params")
        <tbody>
          @for(var key : differing)
            <tr><th scope="row">${key}</th>@for(var row : rows)<td>${row.run().params().getOrDefault(key, "–")}</td>@endfor</tr>
          @endfor
          @if(differing.isEmpty())<tr><td class="muted" colspan="${rows.size() + 1}">No param differs.</td></tr>@endif
        </tbody>
      </table>
    </section>
    <section id="metrics" aria-label="Charts">
      @template.metrics.narrow(charts = page.charts(), only = page.only(), carried = @`
        @for(var row : rows)<input type="hidden" name="run" value="${row.run().id().toString()}">@endfor
      `)
      @template.metrics.charts(page.charts())
    </section>
    <section id="latest" class="sideways" tabindex="0" aria-label="Latest values">
      <table class="matrix">
        @template.metrics.columns(page.table(), "Latest values")
        <tbody>
          <tr><th scope="row">State</th>@for(var row : rows)<td>@template.part.state(row.state())</td>@endfor</tr>
          @for(var key : page.comparison().metricKeys())
            <tr><th scope="row">${key}</th>@for(var row : rows)<td>${row.latest(key)}</td>@endfor</tr>
          @endfor
        </tbody>
      </table>
    </section>
    @if(!shared.isEmpty())
      <details class="fold" id="shared"><summary>${Texts.count(shared.size(), "param")} in common</summary>@template.metrics.pairs(shared)</details>
    @endif
  </div>
`)
