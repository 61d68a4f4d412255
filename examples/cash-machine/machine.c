/* The program of cash-machine.puml. With --bug, it refuses a withdrawal that reaches the session
 * limit exactly. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
  PIN = 4711,
  MAX_TRIES = 3,
  MAX_BALANCE = 1000000,
  SESSION_LIMIT = 300000
};

typedef struct {
  long balance, withdrawn;
  int tries;
} Account;

static const Account INITIAL_ACCOUNT = {500, 0, 0};

static void check_pin(Account *account, long code)
{
  if (code != PIN) {
    puts(++account->tries < MAX_TRIES ? "again" : "blocked");
    return;
  }
  account->tries = 0;
  account->withdrawn = 0;
  printf("welcome(%ld)\n", account->balance);
}

static void deposit_cash(Account *account, long amount)
{
  if (amount > MAX_BALANCE - account->balance) {
    puts("full");
    return;
  }
  account->balance += amount;
  printf("ok(%ld)\n", account->balance);
}

static void withdraw_cash(Account *account, long amount, long limit)
{
  if (amount > account->balance || amount > limit - account->withdrawn) {
    puts("refused");
    return;
  }
  account->balance -= amount;
  account->withdrawn += amount;
  printf("cash(%ld)\n", amount);
}

int main(int argc, char **argv)
{
  long limit = argc > 1 && strcmp(argv[1], "--bug") == 0 ? SESSION_LIMIT - 1 : SESSION_LIMIT;
  Account account = INITIAL_ACCOUNT;
  char line[128];
  while (fgets(line, sizeof line, stdin)) {
    const char *bracket = strchr(line, '(');
    long value = bracket ? strtol(bracket + 1, NULL, 10) : 0;
    line[strcspn(line, "(\n")] = '\0';
    if (strcmp(line, "pin") == 0) {
      check_pin(&account, value);
    } else if (strcmp(line, "deposit") == 0) {
      deposit_cash(&account, value);
    } else if (strcmp(line, "withdraw") == 0) {
      withdraw_cash(&account, value, limit);
    } else if (strcmp(line, "leave") == 0) {
      puts("card");
    } else if (strcmp(line, "unblock") == 0) {
      account.tries = 0;
      puts("ready");
    } else if (strcmp(line, "reset") == 0) {
      account = INITIAL_ACCOUNT;
    }
    fflush(stdout);
  }
  return 0;
}
