//! The stub and the engine are global to a process and tied to one thread. These are the
//! two ways to live with that: a process for each world, or one thread for them all.

use std::io::{self, PipeReader, Read, Write};
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::ptr::NonNull;
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{LazyLock, mpsc};
use std::{fmt, thread};

/// Runs `job` on the process's game thread, after any job before it. For callers with
/// threads of their own, such as tests.
pub fn on_game_thread<T: Send + 'static>(job: impl FnOnce() -> T + Send + 'static) -> T {
    type Job = Box<dyn FnOnce() + Send>;
    static JOBS: LazyLock<mpsc::Sender<Job>> = LazyLock::new(|| {
        let (jobs, inbox) = mpsc::channel::<Job>();
        let game = thread::Builder::new().name("game".into()).stack_size(16 << 20).spawn(move || {
            // Booting changes directory for a moment. Where it can, this thread keeps that to itself.
            #[cfg(target_os = "linux")]
            // SAFETY: takes no pointers, and a refusal changes nothing.
            unsafe {
                libc::unshare(libc::CLONE_FS);
            }
            inbox.into_iter().for_each(|job| job());
        });
        game.expect("the game thread starts");
        jobs
    });
    let (reply, result) = mpsc::channel();
    let job = move || drop(reply.send(catch_unwind(AssertUnwindSafe(job))));
    JOBS.send(Box::new(job)).expect("the game thread never ends");
    result.recv().expect("every job replies").unwrap_or_else(|panic| resume_unwind(panic))
}

/// A job running in a copy of this process.
pub struct Child {
    pid: libc::pid_t,
    output: PipeReader,
    progress: SharedWord,
}

/// How a child ended without an answer.
#[derive(Debug)]
pub struct Death {
    /// The last value that the job stored.
    pub progress: u32,
    status: i32,
}

impl fmt::Display for Death {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match libc::WIFSIGNALED(self.status).then(|| libc::WTERMSIG(self.status)) {
            Some(libc::SIGALRM) => write!(f, "the game hung: it was still running at the time limit"),
            Some(libc::SIGSEGV) => write!(f, "the game crashed with a segmentation fault"),
            Some(signal) => write!(f, "the game crashed with signal {signal}"),
            None => write!(f, "the game exited with status {}", libc::WEXITSTATUS(self.status)),
        }
    }
}

impl Child {
    /// Gives freed memory back to the system. A fork takes time for each page, so this pays before many of them.
    pub fn prepare_for_many() {
        // SAFETY: it touches only memory that is free.
        #[cfg(target_env = "gnu")]
        unsafe {
            libc::malloc_trim(0)
        };
    }

    /// Forks, so that whatever is loaded already need not be loaded again. Call it while
    /// this process has one thread: a lock held by another would never be released.
    pub fn spawn(limit_seconds: u32, job: impl FnOnce(&AtomicU32) -> Vec<u8>) -> io::Result<Self> {
        let (output, mut input) = io::pipe()?;
        let progress = SharedWord::new()?;
        // SAFETY: the child runs only the job, and leaves without returning to the caller.
        match unsafe { libc::fork() } {
            -1 => Err(io::Error::last_os_error()),
            0 => {
                // SAFETY: only sets this process's timer, whose signal ends it.
                let set_alarm = |seconds| unsafe { libc::alarm(seconds) };
                drop(output);
                set_alarm(limit_seconds);
                let answer = catch_unwind(AssertUnwindSafe(|| job(progress.get())));
                set_alarm(0);
                let answered = answer.is_ok_and(|bytes| input.write_all(&bytes).is_ok());
                // SAFETY: ends the child without running the parent's destructors.
                unsafe { libc::_exit(if answered { 0 } else { 101 }) }
            }
            pid => Ok(Self { pid, output, progress }),
        }
    }

    pub fn wait(mut self) -> io::Result<Result<Vec<u8>, Death>> {
        let mut answer = Vec::new();
        self.output.read_to_end(&mut answer)?;
        let mut status = 0;
        // SAFETY: `status` is a live integer, and the pid is our own child's.
        if unsafe { libc::waitpid(self.pid, &mut status, 0) } < 0 {
            return Err(io::Error::last_os_error());
        }
        let progress = self.progress.get().load(Ordering::Relaxed);
        Ok(if status == 0 { Ok(answer) } else { Err(Death { progress, status }) })
    }
}

/// A word that parent and child both see.
struct SharedWord(NonNull<AtomicU32>);

impl SharedWord {
    fn new() -> io::Result<Self> {
        let (access, sharing) = (libc::PROT_READ | libc::PROT_WRITE, libc::MAP_SHARED | libc::MAP_ANONYMOUS);
        // SAFETY: asks for fresh zeroed memory at an address of the kernel's choice.
        let page = unsafe { libc::mmap(std::ptr::null_mut(), size_of::<AtomicU32>(), access, sharing, -1, 0) };
        NonNull::new(page.cast()).filter(|_| page != libc::MAP_FAILED).map(Self).ok_or_else(io::Error::last_os_error)
    }

    fn get(&self) -> &AtomicU32 {
        // SAFETY: the mapping is aligned, initialised and lives as long as `self`.
        unsafe { self.0.as_ref() }
    }
}

impl Drop for SharedWord {
    fn drop(&mut self) {
        // SAFETY: unmaps what `new` mapped, to which no reference is left.
        unsafe { libc::munmap(self.0.as_ptr().cast(), size_of::<AtomicU32>()) };
    }
}
