@import dev.sagan.web.experiment.PlanTextPage
@import dev.sagan.web.page.Area
@import dev.sagan.web.page.Frame
@param Frame frame
@param PlanTextPage page
!{var experiment = page.experiment(); var plan = page.plan(); var title = "Plan v" + plan.version();}
@template.layout.app(frame = frame, title = title + " of #" + experiment.number(), area = Area.PIPELINE, content = @`
  <header class="topbar">@template.part.crumbs("#" + experiment.number(), experiment.href(), title)</header>
  <div class="page form">
    <header>
      <h1>${title}</h1>
      <p class="meta">
        <a href="${experiment.href()}">${experiment.title()}</a>
        <span>
          By ${plan.authorKind().equals("user") ? "you" : "the " + plan.authorKind()}, @template.part.time(plan.createdAt(), "moment")
        </span>
        <span>SHA-256 <code>${plan.sha256()}</code></span>
      </p>
    </header>
    @if(page.latestVersion() > 1)<div>@template.experiment.versions(experiment, page.latestVersion(), plan.version())</div>@endif
    @if(page.changes() != null)
      <section id="changes">
        <header class="head"><h2>Changes since v${plan.version() - 1}</h2></header>
        @template.part.diff(page.changes())
      </section>
      <h2>The whole text</h2>
    @endif
    <pre class="log numbered">@for(var line : plan.markdown().lines().toList())<span>${line}
</span>@endfor</pre>
  </div>
`)
