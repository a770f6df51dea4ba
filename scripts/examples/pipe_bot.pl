#!/usr/bin/perl
# Plays Quest Creator through the pipe: attack if anyone can, and otherwise close in.
#
#     perl scripts/examples/pipe_bot.pl scripts/play pipe tactics --level farina01
#
# It picks the JSON apart with patterns, since the smallest Perl has no JSON module.
use strict;
use warnings;
use IPC::Open2;
use List::Util qw(min reduce);

my $pid = open2(my $from_game, my $to_game, @ARGV ? @ARGV : qw(textquest pipe tactics));

sub choose {
    my ($line) = @_;
    my ($listed) = $line =~ /"legal_actions": \[(.*?)\]/;
    my @legal = $listed =~ /"(.*?)"/g;
    my ($deed) = grep { /^(leave|attack)/ } @legal;
    return $deed if $deed;

    my @enemies;
    push @enemies, [$1, $2] while $line =~ /"x": (\d+), "y": (\d+),[^{}]*"behaviour"/g;
    my %gap;
    my @moves = grep { /^move/ } @legal;
    for my $move (@moves) {
        my (undef, undef, $x, $y) = split ' ', $move;
        $gap{$move} = min map { abs($x - $_->[0]) + abs($y - $_->[1]) } @enemies;
    }
    return (reduce { $gap{$b} < $gap{$a} ? $b : $a } @moves) // 'end';
}

while (my $line = <$from_game>) {
    my ($status, $tick) = $line =~ /"status": "(\w+)", "tick": (\d+)/ or die $line;
    if ($status ne 'playing' or $tick == 2000) {
        print "$status after $tick commands\n";
        last;
    }
    print $to_game choose($line), "\n";
}
close $to_game;
waitpid $pid, 0;
exit $? >> 8;
