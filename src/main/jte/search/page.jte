@import dev.sagan.search.Outcome
@import dev.sagan.web.page.Frame
@import dev.sagan.web.search.SearchPage
@param Frame frame
@param SearchPage page
@param String refusal = null
!{var form = page.form();}
@template.layout.app(frame = frame, title = form.q().isBlank() ? "Search" : form.q() + " · Search", area = null, content = @`
  <header class="topbar"><h1>Search</h1></header>
  <div class="page narrow searching">
    <form id="search" action="/search" role="search" aria-label="Every record">
      @template.search.box(form.q())
      <div class="filters">
        <select class="field" name="kind" aria-label="Kind">
          <option value="">Any kind</option>
          @for(var kind : page.kinds())<option value="${kind.code()}" selected="${kind.code().equals(form.kind())}">${kind.label()}</option>@endfor
        </select>
        <select class="field" name="project" aria-label="Project">
          <option value="">Any project</option>
          @for(var project : page.projects())
            <option value="${project.slug()}" selected="${project.slug().equals(form.project())}">${project.title()}</option>
          @endfor
        </select>
        <select class="field" name="outcome" aria-label="Outcome">
          <option value="">Any outcome</option>
          @for(var outcome : Outcome.values())
            <option value="${outcome.code()}" selected="${outcome.code().equals(form.outcome())}">${outcome.label()}</option>
          @endfor
        </select>
        <label class="muted">Since <input class="field" type="date" name="after" value="${form.after()}"></label>
      </div>
    </form>
    @template.search.hits(page, refusal)
    @if(form.isEmpty())
      <dl class="syntax">
        <dt><code>lora warmup</code></dt><dd>both words, in any form, anywhere in a record</dd>
        <dt><code>"not significant"</code></dt><dd>this very phrase</dd>
        <dt><code>-baseline</code></dt><dd>without this word</dd>
        <dt><code>#12</code> <code>T3</code></dt><dd>an experiment or task by its number</dd>
        <dt><code>status:blocked</code> <code>tag:probes</code></dt><dd>also kind:, project:, outcome:, after: and before:</dd>
      </dl>
    @endif
  </div>
  <script type="module" src="/static/search.js"></script>
`)
