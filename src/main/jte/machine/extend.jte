@import dev.sagan.inbox.Extension
@import dev.sagan.platform.Amounts
@import dev.sagan.platform.Texts
@import dev.sagan.web.page.Frame
@import java.util.List
@param Frame frame
@param List<Extension> extensions
@param boolean inInbox = false
!{var first = extensions.getFirst(); var alike = extensions.stream().allMatch(each -> each.time().equals(first.time()));}
<form class="inline" method="post" action="/machines/extend">
  @template.part.csrf(frame)
  @for(var extension : extensions)
    <input type="hidden" name="job" value="${extension.job().id().toString()}">
    <input type="hidden" name="seen" value="${extension.job().placing().extraSeconds()}">
  @endfor
  @if(inInbox)<input type="hidden" name="next" value="/">@endif
  <button class="btn ${inInbox ? "turn" : ""}">
    Extend ${alike ? Texts.duration(first.time()) : "each"}${inInbox || first.mostUsd().signum() == 0 ? "" : ", " + Amounts.dollars(first.mostUsd())}
  </button>
</form>
