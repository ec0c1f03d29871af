@import dev.sagan.search.Marked
@param Marked text
@for(var piece : text.pieces())@if(piece.matches())<mark>${piece.text()}</mark>@else${piece.text()}@endif@endfor