@import dev.sagan.web.knowledge.BeliefForm
@import dev.sagan.web.page.Area
@import dev.sagan.web.page.Frame
@param Frame frame
@param BeliefForm page
@param String refusal = null
!{var belief = page.belief(); var title = belief == null ? "New belief" : "Edit " + belief.marker(); var back = belief == null ? "/beliefs" : belief.href();}
!{var parent = belief == null ? "Beliefs" : belief.marker(); var current = belief == null ? title : "Edit";}
@template.layout.app(frame = frame, title = title, area = Area.BELIEFS, content = @`
  <header class="topbar">@template.part.crumbs(parent, back, current)</header>
  <form class="page narrow form" method="post" action="${back}/${belief == null ? "new" : "edit"}">
    <header><h1>${title}</h1><p class="meta">Every version is kept.</p></header>
    @template.part.refusal(refusal)
    @template.part.csrf(frame)
    <input type="hidden" name="version" value="${page.field("version")}">
    @template.part.input(label = "Title", name = "title", value = page.field("title"), required = true, hint = "A claim that could turn out to be false.")
    <div class="pair">@template.knowledge.standing(page.field("status"), page.field("confidence"))</div>
    @for(var part : BeliefForm.MAIN)
      @template.part.textArea(label = part.heading(), name = part.code(), value = page.field(part.code()), rows = 3, hint = BeliefForm.hint(part))
    @endfor
    <div class="pair">
      @template.part.projectChoice(page.projects(), page.projectId(), "No project")
      @template.part.input(label = "Topic", name = "topic", value = page.field("topic"))
    </div>
    <details class="fold" open="${page.hasOthers()}">
      <summary>Evidence and background</summary>
      <div class="form">
        @for(var part : BeliefForm.others())
          @template.part.textArea(label = part.heading(), name = part.code(), value = page.field(part.code()), rows = 3, hint = BeliefForm.hint(part))
        @endfor
      </div>
    </details>
    <label class="tick">
      <input type="checkbox" name="public" value="true" checked="${page.field("public").equals("true")}">
      <span>Show it on its project's public page<small>If the project has one.</small></span>
    </label>
    @if(belief != null)@template.part.input(label = "Why it changes", name = "reason", value = page.field("reason"), hint = "Kept in its history.")@endif
    <div class="buttons"><button class="btn solid">Save</button><a class="btn quiet" href="${back}">Go back</a></div>
  </form>
`)
