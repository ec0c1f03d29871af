@import dev.sagan.web.library.AddPaperPage
@import dev.sagan.web.page.Area
@import dev.sagan.web.page.Frame
@import dev.sagan.web.page.Icon
@import dev.sagan.web.page.State
@param Frame frame
@param AddPaperPage page
@param String refusal = null
@template.layout.app(frame = frame, title = "Add to the library", area = Area.LIBRARY, content = @`
  <header class="topbar">@template.part.crumbs("Library", "/library", "Add")</header>
  <div class="page narrow form">
    <h1>Add to the library</h1>
    @if(page.imported() != null)
      <div class="caution" id="imported" role="status">
        @template.part.state(State.notice(page.imported().problems().isEmpty() ? Icon.OK : Icon.WARN, page.imported().words()))
        <a href="/library?view=kept">Open the library</a>
        @for(var problem : page.imported().problems())<small class="indented">${problem.words()}</small>@endfor
      </div>
    @endif
    <form class="panel" id="add" method="post" action="/library/add">
      <h2>One paper</h2>
      @if(!page.importing())@template.part.refusal(refusal)@endif
      @template.part.csrf(frame)
      @template.part.input(label = "arXiv id, DOI or address", name = "reference", value = page.reference(), required = true,
          hint = "Such as 1706.03762 or 10.1038/nature14539. Sagan asks arXiv, doi.org or that site for the rest.")
      @template.part.input(label = "Title (optional)", name = "title", value = page.title(), hint = "With a title, nothing is looked up.")
      <div class="buttons"><button class="btn solid">Add the paper</button></div>
    </form>
    <form class="panel" id="import" method="post" action="/library/import" enctype="multipart/form-data">
      <h2>BibTeX</h2>
      @if(page.importing())@template.part.refusal(refusal)@endif
      @template.part.csrf(frame)
      <div class="control">
        <label for="field-file">A .bib file</label>
        <input id="field-file" type="file" name="file" accept=".bib,.bibtex,.txt">
      </div>
      @template.part.textArea(label = "Or paste entries", name = "bibtex", value = page.bibtex(), rows = 6, code = true,
          hint = "From Zotero, Google Scholar or anywhere else. What the library has is not added twice.")
      <div class="buttons"><button class="btn">Import</button></div>
    </form>
  </div>
`)
