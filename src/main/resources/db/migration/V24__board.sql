-- Where the owner has put a card. It counts only while the record's status keeps the card in that column.
create table board_places (
    record_id uuid primary key,
    stage     text not null,
    position  integer not null
);
