//! What is known of the standard library, and of what only Windows or C++ has.
//!
//! Each list is a string of names that are parted by spaces.

/// The standard headers, with the names that beginners use. gcc's notes name the header of others.
const STANDARD: [(&str, &str); 12] = [
    (
        "stdio.h",
        "printf scanf puts putchar getchar fgets fputs fprintf sscanf sprintf fflush EOF NULL \
        FILE stdin stdout stderr size_t BUFSIZ",
    ),
    (
        "stdlib.h",
        "malloc calloc realloc free exit abs atoi rand srand qsort EXIT_SUCCESS \
        EXIT_FAILURE RAND_MAX",
    ),
    (
        "string.h",
        "strlen strcpy strncpy strcmp strncmp strcat strchr strstr strcspn memset memcpy \
        memcmp",
    ),
    ("stdbool.h", "bool true false"),
    ("ctype.h", "isalpha isdigit isspace tolower toupper"),
    ("math.h", "INFINITY NAN HUGE_VAL M_PI"),
    (
        "limits.h",
        "INT_MAX INT_MIN UINT_MAX LONG_MAX LONG_MIN ULONG_MAX LLONG_MAX LLONG_MIN \
        ULLONG_MAX SHRT_MAX SHRT_MIN CHAR_MAX CHAR_MIN CHAR_BIT",
    ),
    (
        "float.h",
        "FLT_MAX FLT_MIN FLT_EPSILON DBL_MAX DBL_MIN DBL_EPSILON",
    ),
    (
        "stdint.h",
        "int8_t int16_t int32_t int64_t uint8_t uint16_t uint32_t uint64_t intptr_t \
        uintptr_t SIZE_MAX INT32_MAX INT64_MAX UINT8_MAX UINT32_MAX UINT64_MAX",
    ),
    ("assert.h", "assert"),
    ("time.h", "time_t clock_t CLOCKS_PER_SEC"),
    ("stdarg.h", "va_list"),
];

pub const MATH_FUNCTIONS: &str = "sqrt cbrt pow exp exp2 log log2 log10 floor ceil round lround \
    llround trunc rint fmod fabs fmax fmin hypot sin cos tan asin acos atan atan2 sinh cosh tanh";
pub const WINDOWS_HEADERS: &str = "conio.h windows.h stdafx.h pch.h tchar.h crtdbg.h";
pub const DOS_HEADERS: &str = "dos.h io.h process.h direct.h graphics.h";
pub const WINDOWS_FUNCTIONS: &str = "getch _getch getche _getche kbhit _kbhit clrscr gotoxy Sleep \
    itoa _itoa strrev strlwr strupr stricmp _stricmp strcmpi";
pub const VISUAL_STUDIO_FUNCTIONS: &str = "scanf_s sscanf_s fscanf_s printf_s sprintf_s fprintf_s strcpy_s \
    strncpy_s strcat_s memcpy_s fopen_s gets_s";
pub const CPP_HEADERS: &str = "iostream iostream.h cstdio cstdlib cstring cmath string vector algorithm iomanip \
    fstream sstream array map set stack queue bits/stdc++.h";
pub const CPP_WORDS: &str = "cout cin endl std using namespace class template";

/// Calls that only wait or dress the console, so that a program prints the same without them.
pub const CONSOLE_CALLS: &str = "getch _getch getche _getche clrscr gotoxy textcolor delay Sleep \
    system SetConsoleOutputCP SetConsoleTextAttribute";

pub fn lists(names: &str, name: &str) -> bool {
    names.split(' ').any(|listed| listed == name)
}

pub fn standard_headers() -> [&'static str; 12] {
    STANDARD.map(|(header, _)| header)
}

pub fn standard_names<'a>() -> impl Iterator<Item = &'a str> {
    STANDARD.iter().flat_map(|(_, names)| names.split(' '))
}

/// The standard header that declares `name`.
pub fn header_of(name: &str) -> Option<&'static str> {
    STANDARD.iter().find(|it| lists(it.1, name)).map(|it| it.0)
}

/// A file in quotes is the student's own if its name is as plain as `io.h`.
pub fn is_windows_header(name: &str, is_quoted: bool) -> bool {
    let name = name.trim().to_lowercase();
    lists(WINDOWS_HEADERS, &name) || !is_quoted && lists(DOS_HEADERS, &name)
}
