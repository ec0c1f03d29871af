@param String text
<%-- Sagan's messages put names between backticks. --%>
!{var parts = text.split("`", -1); var paired = parts.length % 2 == 1;}
@if(paired)@for(int i = 0; i < parts.length; i++)@if(i % 2 == 1)<code>${parts[i]}</code>@else${parts[i]}@endif@endfor@else${text}@endif
