@import dev.sagan.platform.Texts
@import dev.sagan.web.experiment.DiffPage
@import dev.sagan.web.page.Area
@import dev.sagan.web.page.Frame
@param Frame frame
@param DiffPage page
!{var experiment = page.experiment();}
@template.layout.app(frame = frame, title = "The code of #" + experiment.number(), area = Area.PIPELINE, content = @`
  <header class="topbar">@template.part.crumbs("#" + experiment.number(), experiment.href(), "Code")</header>
  <div class="page form">
    <header>
      <h1>What the agent changed</h1>
      <p class="meta">
        <a href="${experiment.href()}">${experiment.title()}</a>
        <span>From <code>${Texts.shortHash(page.base())}</code> to <code>${Texts.shortHash(page.commit())}</code></span>
      </p>
    </header>
    @if(page.diff().lines().isEmpty())
      <p class="muted">Nothing. The commit runs as it was.</p>
    @else
      @template.part.diff(page.diff())
    @endif
  </div>
`)
