@import dev.sagan.web.page.Area
@import dev.sagan.web.page.Frame
@import dev.sagan.web.result.BoundHtml
@import dev.sagan.web.result.EditResultPage
@import dev.sagan.web.result.ResultBody
@import dev.sagan.writeups.Confidence
@import dev.sagan.writeups.Part
@param Frame frame
@param EditResultPage page
@param String refusal = null
!{var result = page.result(); var form = page.form(); var text = page.preview().text();}
@template.layout.app(frame = frame, title = "Edit result", area = Area.RESULTS, content = @`
  <header class="topbar">@template.part.crumbs("Result", result.href(), "Edit")</header>
  <div class="editor">
    <form class="form" id="editor" method="post" action="${result.href()}/edit">
      <header>
        <h1>Edit result</h1>
        <p class="meta">Saving makes a new version. Write a placeholder for each measured number, and Sagan fills it in.</p>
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
      @template.part.textArea(label = "Body", name = "body", value = form.body(), rows = 22, code = true, required = true,
          hint = "Markdown or HTML. After a bar, a placeholder takes a format: {{H1.estimate|+1%}}.")
      @template.result.upload()
      @if(page.accepted())
        @template.part.input(label = "Reason to waive its unbound numbers", name = "waiverReason",
            value = form.waiverReason() == null ? "" : form.waiverReason(),
            hint = "This result is accepted, so a number that is typed in needs a reason, which readers will see.")
      @endif
      <div class="buttons">
        <button class="btn solid">Save</button>
        <noscript><button class="btn" formaction="${result.href()}/edit/preview">Preview</button></noscript>
        <a class="btn quiet" href="${result.href()}">Go back</a>
      </div>
    </form>
    <div class="beside" hx-post="${result.href()}/edit/preview" hx-trigger="input from:#editor delay:600ms" hx-include="#editor"
         hx-sync="this:queue last" hx-target="#preview" hx-select="#preview" hx-swap="outerHTML" hx-select-oob="#remarks:innerHTML">
      <section id="remarks" aria-label="Checks" aria-live="polite">@template.result.remarks(page.preview().check())</section>
      @template.result.placeholders(page.placeholders())
      <section class="article" id="preview" aria-label="Preview">
        @if(text != null)
          <h2>${BoundHtml.inline(text, Part.TITLE)}</h2>
          <p class="meta"><span>${BoundHtml.inline(text, Part.CLAIM)}</span></p>
          @template.result.body(ResultBody.of(text))
          @template.result.sources(text)
        @endif
      </section>
    </div>
  </div>
  <script type="module" src="/static/editor.js"></script>
`)
