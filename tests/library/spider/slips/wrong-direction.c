/* fix on line 59: one direction has the wrong sign. */
#include <stdio.h>

int K;

void printField(char a[][15]){
    for (int i = 0; i < K; ++i) {
        for (int j = 0; j < i; ++j) {
            printf(" ");
        }
        for (int j = 0; j < (K - i); ++j) {
            printf("%c ", a[i][j]);
        }
        printf("\n");
    }
    printf("\n");
}

int isIdeal(char a[][15]){
    int total = 0;
    for(int x=0;x<K;x++){
        for(int y=0;y<K-x;y++){
            if(a[x][y]=='s') total++;
        }
    }
    if(total==1) return 1;
    else return 0;
}

void copyField(char from[][15], char to[][15]){
    for(int x=0;x<K;x++)
        for(int y=0;y<K-x;y++)
            to[x][y]=from[x][y];
}

int CHECK(char a[][15]);

int tryMove(char a[][15], int x, int y, int dx, int dy){
    char next[15][15];
    int nx=x+2*dx, ny=y+2*dy;
    if(nx<0 || ny<0 || nx+ny>K-1) return 0;
    if(a[x+dx][y+dy]!='s' || a[nx][ny]!='e') return 0;
    copyField(a,next);
    next[x][y]='e';
    next[x+dx][y+dy]='e';
    next[nx][ny]='s';
    return CHECK(next);
}

int CHECK(char a[][15]){
    if(isIdeal(a)){
        printField(a);
        return 1;
    }
    for(int x=0;x<K;x++){
        for(int y=0;y<K-x;y++){
            if(a[x][y]=='s'){
                if(tryMove(a,x,y,0,1) || tryMove(a,x,y,0,-1) || tryMove(a,x,y,1,0)
                   || tryMove(a,x,y,1,1) || tryMove(a,x,y,-1,0) || tryMove(a,x,y,-1,1)){
                    printField(a);
                    return 1;
                }
            }
        }
    }
    return 0;
}

int main(){
    char a[15][15];
    scanf("%d",&K);
    for(int x=0;x<K;x++){
        scanf("%s",a[x]);
    }
    if(CHECK(a)==0){
        printf("No ideal field!\n");
    }
    return 0;
}
