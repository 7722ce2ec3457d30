//! A program and all the processes that it starts, which are stopped when the group is dropped.
//!
//! `process-wrap` does this too, but cannot stop a child while another thread waits for it.

pub(super) use platform::{Group, wait_for_exit};

#[cfg(unix)]
mod platform {
    use std::io;
    use std::os::unix::process::CommandExt;
    use std::process::{Child, Command};

    use rustix::process::{Pid, Signal, WaitId, WaitIdOptions, kill_process_group, waitid};

    pub struct Group(Pid);

    impl Group {
        pub fn spawn(command: &mut Command) -> io::Result<(Child, Group)> {
            let child = command.process_group(0).spawn()?;
            let group = Group(Pid::from_child(&child));
            Ok((child, group))
        }
    }

    impl Drop for Group {
        fn drop(&mut self) {
            // It fails only if all of the group have gone already.
            let _ = kill_process_group(self.0, Signal::KILL);
        }
    }

    /// Leaves the child unreaped, so that no other process gets its id before the group is stopped.
    pub fn wait_for_exit(child: &mut Child) -> io::Result<()> {
        let (id, options) = (Pid::from_child(child), WaitIdOptions::EXITED | WaitIdOptions::NOWAIT);
        rustix::io::retry_on_intr(|| waitid(WaitId::Pid(id), options))?;
        Ok(())
    }
}

#[cfg(windows)]
mod platform {
    use std::io;
    use std::os::windows::io::AsRawHandle;
    use std::process::{Child, Command};

    use win32job::{ExtendedLimitInfo, Job};

    /// Windows ends a job's processes when its handle is closed, even if ninefold is killed.
    pub struct Group {
        _job: Job,
    }

    impl Group {
        pub fn spawn(command: &mut Command) -> io::Result<(Child, Group)> {
            let job =
                Job::create_with_limit_info(ExtendedLimitInfo::new().limit_kill_on_job_close())?;
            let mut child = command.spawn()?;
            // A child that has already exited cannot join, and need not.
            if let Err(error) = job.assign_process(child.as_raw_handle() as isize)
                && child.try_wait()?.is_none()
            {
                child.kill()?;
                return Err(error.into());
            }
            Ok((child, Group { _job: job }))
        }
    }

    pub fn wait_for_exit(child: &mut Child) -> io::Result<()> {
        child.wait().map(drop)
    }
}
