@import dev.sagan.web.page.Area
@import dev.sagan.web.page.Frame
@import dev.sagan.web.result.RetractionPage
@param Frame frame
@param RetractionPage page
@param String refusal = null
!{var result = page.result(); var undo = result.retraction() != null; var action = undo ? "Undo the retraction" : "Retract this result";}
@template.layout.app(frame = frame, title = action, area = Area.RESULTS, content = @`
  <header class="topbar">@template.part.crumbs("Result", result.href(), "Retraction")</header>
  <form class="page narrow form" method="post" action="${result.href()}/retraction">
    <header>
      <h1>${action}</h1>
      <p class="meta"><a href="${result.href()}">${result.text().title()}</a></p>
    </header>
    @template.part.refusal(refusal)
    @template.part.csrf(frame)
    @template.result.retracted(result, false)
    <p>
      @if(undo)
        The result gets its earlier status back, and the flags go. Both steps stay in the history.
      @else
        Nothing is deleted. The result shows as retracted everywhere, and what cites it is flagged. You can undo this.
      @endif
    </p>
    <section id="cited-by">
      <header class="head"><h2>What cites it</h2></header>
      @for(var citing : page.citedBy())
        <p class="caution"><a href="${citing.label().href()}">${citing.label().text()}</a><small>${citing.how()} this result.</small></p>
      @else
        <p class="muted">Nothing that Sagan keeps.</p>
      @endfor
    </section>
    @template.part.textArea(label = "Reason", name = "reason", value = page.reason(), rows = 3, required = true,
        hint = undo ? "Kept in the history." : "Readers will see it.")
    <div class="buttons">
      <button class="btn solid" name="undo" value="${String.valueOf(undo)}">${action}</button>
      <a class="btn quiet" href="${result.href()}">Go back</a>
    </div>
  </form>
`)
