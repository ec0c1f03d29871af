@import dev.sagan.literature.Catalog
@import dev.sagan.literature.PaperSource
@import dev.sagan.literature.PaperSources
@import dev.sagan.web.library.SourcesPage
@import dev.sagan.web.page.Area
@import dev.sagan.web.page.Frame
@import dev.sagan.web.page.Icon
@import dev.sagan.web.page.Live
@import dev.sagan.web.page.State
@param Frame frame
@param SourcesPage page
@param String refusal = null
!{var settings = page.settings(); var live = refusal == null ? Live.onAnyChange(PaperSources.PAGE) : null;}
@template.layout.app(frame = frame, title = "Sources", area = Area.LIBRARY, live = live, content = @`
  <header class="topbar">
    @template.part.crumbs("Library", "/library", "Sources")
    <form class="buttons push" id="run" method="post" action="/library/sources/run">
      @template.part.csrf(frame)
      <button class="btn" disabled="${page.isReading()}">${page.isReading() ? "Reading…" : "Read them now"}</button>
    </form>
  </header>
  <div class="page split sources">
    <div class="stack">
      <section id="sources">
        <header>
          <h1>Sources</h1>
          <p class="meta"><a href="/schedules">${page.schedule().paused() ? "The schedule is paused" : page.schedule().cadence()}</a></p>
        </header>
        @if(page.sources().isEmpty())<p class="muted">None yet. Sagan reads nothing until you add one.</p>@endif
        <ul class="rows compact">
          @for(var source : page.sources())
            !{var latest = source.latest();}
            <li id="source-${source.id().toString()}">
              <div>
                <h2>${source.kind().label()} <span class="muted">${source.query()}</span></h2>
                <small>
                  @if(latest != null && latest.endedAt() != null)@template.part.time(latest.endedAt()) · ${latest.words()}
                  @else Up to ${source.limit()} a day.@endif
                </small>
              </div>
              @template.part.state(SourcesPage.state(source))
              <form class="buttons" method="post" action="/library/sources/${source.id().toString()}/enabled">
                @template.part.csrf(frame)
                <button class="btn quiet" name="enabled" value="${String.valueOf(!source.enabled())}">Turn ${source.enabled() ? "off" : "on"}</button>
                @if(!source.enabled())<button class="btn quiet" formaction="/library/sources/${source.id().toString()}/remove">Remove</button>@endif
              </form>
            </li>
          @endfor
        </ul>
      </section>
      <form class="panel" id="new-source" method="post" action="/library/sources">
        <h2>Add a source</h2>
        @if(!page.isAboutSettings())@template.part.refusal(refusal)@endif
        @template.part.csrf(frame)
        <div class="pair">
          <div class="control">
            <label for="field-kind">Kind</label>
            <select class="field" id="field-kind" name="kind">
              @for(var kind : PaperSource.Kind.values())
                <option value="${kind.code()}" selected="${kind.code().equals(page.field("kind", ""))}">${kind.label()}</option>
              @endfor
            </select>
          </div>
          @template.part.input(label = "Most items a day", name = "limit", value = page.field("limit", "" + PaperSources.USUAL_LIMIT))
        </div>
        @template.part.input(label = "What to read", name = "query", value = page.field("query", ""), required = true)
        <dl class="facts hints">
          <dt>arXiv</dt><dd>Categories and words: <code>cs.LG cs.CL "reward hacking"</code></dd>
          <dt>Feed</dt><dd>The address of an RSS or Atom feed. For an X list, that of a service which makes one of it.</dd>
          <dt>OpenReview</dt><dd>Words, or a venue: <code>ICLR.cc/2026/Conference</code></dd>
          <dt>The others</dt><dd>Words</dd>
        </dl>
        <div class="buttons"><button class="btn solid">Add the source</button></div>
      </form>
    </div>
    <form class="panel" id="settings" method="post" action="/library/sources/settings">
      <h2>What Sagan may reach</h2>
      <p class="saved" id="saved" role="status" tabindex="-1">@template.part.state(State.notice(Icon.OK, "Saved"))</p>
      @if(page.isAboutSettings())@template.part.refusal(refusal)@endif
      @template.part.csrf(frame)
      <div class="control">
        <label class="tick"><input type="checkbox" name="checkCited" checked="${page.checksCited()}">Look up the papers that agents cite</label>
        <small>Their ids and titles are sent to arXiv, doi.org and Semantic Scholar.</small>
      </div>
      @template.part.textArea(label = "Private hosts", name = "privateHosts", rows = 2, code = true,
          value = page.field("privateHosts", String.join("\n", settings.privateHosts())),
          hint = "One to a line, such as feeds.lab.internal:8080. Any other private address is refused, also after a redirect.")
      @template.part.input(label = "Semantic Scholar key", name = "key", type = "password", autocomplete = "new-password",
          hint = settings.hasSemanticScholarKey() ? "One is stored. Leave this empty to keep it." : "Optional. Without one it often turns callers away.")
      @if(settings.hasSemanticScholarKey())<label class="tick"><input type="checkbox" name="forgetKey">Remove the key</label>@endif
      <details class="fold" id="mirrors" open="${!settings.addresses().isEmpty() || page.isAboutSettings()}">
        <summary>Mirrors</summary>
        @for(var catalog : Catalog.values())
          @template.part.input(label = catalog.label(), name = catalog.code(), hint = "In place of " + catalog.usualAddress(),
              value = page.field(catalog.code(), settings.addresses().getOrDefault(catalog, "")))
        @endfor
      </details>
      <div class="buttons"><button class="btn">Save</button></div>
    </form>
  </div>
`)
