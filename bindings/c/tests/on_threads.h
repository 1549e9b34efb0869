/* Runs a function on four threads at once, and waits for them. */
#ifdef _WIN32
#include <windows.h>

static void *(*thread_work)(void *);

static DWORD WINAPI start_thread(void *argument) {
    thread_work(argument);
    return 0;
}

static void run_on_threads(void *(*work)(void *)) {
    HANDLE threads[4];
    thread_work = work;
    for (int i = 0; i < 4; i++) CHECK(threads[i] = CreateThread(NULL, 0, start_thread, NULL, 0, NULL));
    CHECK(WaitForMultipleObjects(4, threads, TRUE, INFINITE) == WAIT_OBJECT_0);
}
#else
#include <pthread.h>

static void run_on_threads(void *(*work)(void *)) {
    pthread_t threads[4];
    for (int i = 0; i < 4; i++) CHECK(!pthread_create(&threads[i], NULL, work, NULL));
    for (int i = 0; i < 4; i++) CHECK(!pthread_join(threads[i], NULL));
}
#endif
