@import dev.sagan.web.page.Frame
@param Frame frame
@param String what
@param String name
@param String next = "/settings/people"
<form method="post" action="/withdraw/${what}">
  @template.part.csrf(frame)<button class="btn" name="next" value="${next}" aria-label="Withdraw ${name}">Withdraw</button>
</form>
