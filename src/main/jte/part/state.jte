@import dev.sagan.web.page.State
@param State state
<span class="state ${state.tone().code()}">@template.part.icon(state.icon())<span>${state.word()}</span></span>
