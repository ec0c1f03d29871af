@import dev.sagan.references.Reference
@import dev.sagan.web.library.EditPaperPage
@import dev.sagan.web.page.Area
@import dev.sagan.web.page.Formats
@import dev.sagan.web.page.Frame
@param Frame frame
@param EditPaperPage page
@param String refusal = null
!{var form = page.form(); var href = page.item().href();}
@template.layout.app(frame = frame, title = "Edit a paper", area = Area.LIBRARY, content = @`
  <header class="topbar">@template.part.crumbs("Paper", href, "Edit")</header>
  <form class="page narrow form" method="post" action="${href}/edit">
    <h1>Edit a paper</h1>
    @template.part.refusal(refusal)
    @template.part.csrf(frame)
    @template.part.input(label = "Title", name = "title", value = form.title(), required = true)
    @template.part.textArea(label = "Your notes", name = "notes", value = form.notes(), rows = 6, hint = "Markdown.")
    @template.part.input(label = "Tags", name = "tags", value = form.tags(), hint = "Parted by commas.")
    @template.part.textArea(label = "Authors", name = "authors", value = form.authors(), rows = 3, hint = "One to a line, given name first.")
    @template.part.textArea(label = "Abstract", name = "abstractText", value = form.abstractText(), rows = 6)
    <div class="pair">
      <div class="control">
        <label for="field-type">Type</label>
        <select class="field" id="field-type" name="type">
          @for(var type : Reference.Type.values())
            <option value="${type.name()}" selected="${type == form.type()}">${Formats.words(type.code())}</option>
          @endfor
        </select>
      </div>
      @template.part.input(label = "Venue", name = "venue", value = form.venue())
      @template.part.input(label = "Released", name = "released", value = form.released(), hint = "2017-06-12, or 2017.")
    </div>
    <div class="pair">
      @template.part.input(label = "arXiv id", name = "arxivId", value = form.arxivId())
      @template.part.input(label = "DOI", name = "doi", value = form.doi())
    </div>
    <div class="pair">
      @template.part.input(label = "Address", name = "url", value = form.url())
      @template.part.input(label = "Address of the PDF", name = "pdfUrl", value = form.pdfUrl())
    </div>
    <div class="buttons"><button class="btn solid">Save</button><a class="btn quiet" href="${href}">Cancel</a></div>
  </form>
`)
