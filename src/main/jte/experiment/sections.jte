@import dev.sagan.plans.Section
@import dev.sagan.web.page.Prose
@import java.util.List
@param List<Section> sections
<dl class="facts sections">
  @for(var section : sections)<dt>${section.title()}</dt><dd class="prose">${Prose.linked(section.body())}</dd>@endfor
</dl>
