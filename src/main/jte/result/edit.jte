@import dev.sagan.writeups.Confidence
@import dev.sagan.web.page.Area
@import dev.sagan.web.page.Frame
@import dev.sagan.web.result.EditResultPage
@param Frame frame
@param EditResultPage page
@param String refusal = null
!{var result = page.result(); var form = page.form();}
@template.layout.app(frame = frame, title = "Edit result", area = Area.RESULTS, content = @`
  <header class="topbar">@template.part.crumbs("Result", result.href(), "Edit")</header>
  <form class="page narrow form" method="post" action="${result.href()}/edit">
    <header>
      <h1>Edit result</h1>
      <p class="meta">Saving makes a new version. The verdicts and the plot are computed, and do not change.</p>
    </header>
    @template.part.refusal(refusal)
    @template.part.csrf(frame)
    @template.part.input(label = "Title", name = "title", value = form.title(), required = true)
    @template.part.input(label = "Claim", name = "claim", value = form.claim(), required = true, hint = "One sentence, shown in lists.")
    <div class="control">
      <label for="field-confidence">Confidence</label>
      <select class="field" id="field-confidence" name="confidence">
        @if(result.text().confidence() == null)<option value="">Not stated</option>@endif
        @for(var level : Confidence.values())<option value="${level}" selected="${level == form.confidence()}">${level}</option>@endfor
      </select>
    </div>
    @template.part.textArea(label = "Body", name = "body", value = form.body(), rows = 16, code = true, required = true,
        hint = "Markdown.")
    <div class="buttons"><button class="btn solid">Save</button><a class="btn quiet" href="${result.href()}">Go back</a></div>
  </form>
`)
