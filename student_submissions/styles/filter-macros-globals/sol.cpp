#include <iostream>
#include <string>
#include <cassert>
using namespace std;
#define MAXN 3005
#define rep(i,n) for(int i=0;i<(n);++i)
#define BIT(c) (1LL<<((c)&31))
#define OUT cout
#define nl '\n'
#define BEGIN {
#define DONE }
#define REQUIRE(x) \
  do { \
    if(!(x)) return false; \
  } while(0)
#ifdef LOCAL_TRACE
#define dbg(x) cout<<#x<<'='<<(x)<<nl
#else
#define dbg(x)
#endif
typedef long long ll;
typedef string str;

str W[MAXN],G[12],M[12];
int N,Q,K,ans[MAXN];

void run_checks();bool can_match(str,str,str);ll mask(str);void rd();void go();void wr();

signed main(){
  run_checks();
  cin.tie(nullptr);
  rd();go();wr();
}
ll mask(str s){ll r=0;rep(i,5)r|=BIT(s[i]);return r;}
bool can_match(str a,str g,str m){
  ll b=mask(a);
  rep(i,5) BEGIN
    if(m[i]=='.')REQUIRE(a[i]==g[i]);
    else if(m[i]=='-')REQUIRE(~b&BIT(g[i]));
    else REQUIRE(a[i]!=g[i]&&(b&BIT(g[i])));
  DONE
  return true;
}
void rd(){
  while(cin>>W[N]&&W[N][0]!='E')++N;
  while(cin>>G[Q]>>M[Q])++Q;
  dbg(N);dbg(Q);
}
void go(){
  rep(i,N){
    rep(j,Q)if(!can_match(W[i],G[j],M[j]))goto skip;
    ans[K++]=i;
    skip:;
  }
}
void wr(){
  OUT<<"Possible guesses after ";
  rep(j,Q)OUT<<(j?", ":"")<<G[j];
  OUT<<": "<<K<<nl;
  rep(i,K)OUT<<W[ans[i]]<<nl;
}
void run_checks(){
  assert(can_match("abcde","axbxf",".-\?--"));
  assert(!can_match("abcde","axbxd",".-\?--"));
  assert(can_match("abcde","easty","\?\?---"));
  assert(!can_match("abcde","abcdf","....."));
  assert(can_match("abcde","uvwxy","-----"));
}
