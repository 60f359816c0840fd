/* Runs the step loop once on a state from standard input, and writes its trace.
   The input is 64-bit words: pulls, run, the trace's offset and size, the header, `is_array`, then the arrays.
   In the header, each array's address is an offset among those words, and `is_array` marks it. */
#include <stdint.h>
#include <stdio.h>

typedef int64_t word;
word leverlab_simulate(word *, word, word, word, word, word);
word leverlab_score(word *, word), leverlab_remember(word *, word);
word leverlab_believe(word *, word), leverlab_pay(word *, word), leverlab_count_the_top(word *, word);
static word input[1 << 24];

int main(void) {
    if (!fread(input, sizeof(word), sizeof input / sizeof(word), stdin)) return 2;
    word pulls = input[0], run = input[1], *header = input + 4, *is_array = header + SLOTS;
    for (int slot = 0; slot < SLOTS; slot++)
        if (is_array[slot]) header[slot] = (word)(input + header[slot]);
    header[SCORE] = (word)leverlab_score;
    header[REMEMBER] = (word)leverlab_remember;
    header[BELIEVE] = (word)leverlab_believe;
    header[PAY] = (word)leverlab_pay;
    header[COUNT_THE_TOP] = (word)leverlab_count_the_top;
    if (!leverlab_simulate(header, run, 0, 1, 0, pulls)) return 1;
    fwrite(input + input[2], sizeof(word), input[3], stdout);
}
