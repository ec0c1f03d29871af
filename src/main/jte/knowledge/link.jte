@import dev.sagan.knowledge.RecordNames
@import dev.sagan.web.knowledge.KnowledgeWords
@import dev.sagan.web.knowledge.NewLinkPage
@import dev.sagan.web.page.Area
@import dev.sagan.web.page.Frame
@param Frame frame
@param NewLinkPage page
@param String refusal = null
!{var record = page.record(); var form = page.form();}
@template.layout.app(frame = frame, title = "Add a link", area = Area.BELIEFS, content = @`
  <header class="topbar">@template.part.crumbs(KnowledgeWords.kindAndMarker(record), record.href(), "Add a link")</header>
  <form class="page narrow form" method="post" action="${NewLinkPage.href(record.entity())}">
    <header><h1>Add a link</h1><p class="meta"><a href="${record.href()}">${record.text()}</a></p></header>
    @template.part.refusal(refusal)
    @template.part.csrf(frame)
    <div class="control">
      <label for="field-relation">This record</label>
      <select class="field" id="field-relation" name="relation">
        @for(var relation : NewLinkPage.relations())
          <option value="${relation.value()}" selected="${relation.value().equals(form.relation())}">${relation.words()}</option>
        @endfor
      </select>
    </div>
    @template.part.input(label = "The other record", name = "other", value = form.other(), required = true,
        hint = "Words to search for, or " + RecordNames.EXAMPLES + ".")
    @if(!page.matches().isEmpty())
      <fieldset class="control" id="found">
        <legend>Which one?</legend>
        @for(var match : page.matches())
          <label class="tick">
            <input type="radio" name="picked" value="${match.entity().id().toString()}">
            <span>${KnowledgeWords.title(match)}<small>${KnowledgeWords.kindAndMarker(match)}</small></span>
          </label>
        @endfor
      </fieldset>
    @endif
    @template.part.input(label = "Note", name = "note", value = form.note(), hint = "Why. Only you see it.")
    <div class="buttons"><button class="btn solid">Link</button><a class="btn quiet" href="${record.href()}">Go back</a></div>
  </form>
`)
