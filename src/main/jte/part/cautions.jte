@import dev.sagan.web.page.Icon
@import dev.sagan.web.page.State
@import java.util.List
@param String heading
@param List<String> cautions
@template.part.state(State.notice(Icon.WARN, heading))
@for(var caution : cautions)<small class="indented">${caution}</small>@endfor
