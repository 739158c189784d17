#pragma once

#include "core/protocol/ProtocolCodecs.h"
#include "core/rpc/RpcMessage.h"

// This file gives a JSON form to the types that only the link to another machine needs.

namespace systole::codec {

// The link.
SYSTOLE_JSON_ENUM(SessionEnded::Reason, Closed, TakenOver, Detached)
SYSTOLE_JSON_STRUCT(Initialize, protocol, client, received)
SYSTOLE_JSON_STRUCT(EngineInfo, protocol, version, isResumed, lastRequest)
SYSTOLE_JSON_STRUCT(Acknowledge, received)
SYSTOLE_JSON_STRUCT(SessionEvent, session, event)
SYSTOLE_JSON_STRUCT(SessionEnded, session, reason)

// Settings.
SYSTOLE_JSON_ENUM(RuleEffect, Allow, Ask, Deny)
SYSTOLE_JSON_ENUM(RuleText::Source, User, AlwaysAllow, Managed, OtherAgent, Skill, Other)
SYSTOLE_JSON_ENUM(setting::Scope, Sessions, Window, McpServers)
SYSTOLE_JSON_ENUM(SetUpItem::Kind, Instruction, Skill, Subagent, Server, Plugin, Hook, Rule, Setting, Other)
SYSTOLE_JSON_STRUCT(RuleText, text, place, baseFolder, source)
SYSTOLE_JSON_STRUCT(PermissionSettings, mode, allow, ask, deny, additionalFolders, bypassDisabled,
                    managedRulesOnly)
SYSTOLE_JSON_VALUE(Settings)
SYSTOLE_JSON_STRUCT(setting::Assignment, scope, path, value)
SYSTOLE_JSON_STRUCT(setting::DefaultModel, model, formerProvider)
SYSTOLE_JSON_STRUCT(setting::ProviderEdit, before, after)
SYSTOLE_JSON_STRUCT(setting::ProviderRemoval, name)
SYSTOLE_JSON_STRUCT(UserSetting, change)
SYSTOLE_JSON_STRUCT(SetUpItem, kind, name, place, reason, detail, tokens)
SYSTOLE_JSON_STRUCT(Backend::Memory, path, text)

// Stored sessions and jobs.
SYSTOLE_JSON_ENUM(SessionChoice::Kind, New, AfterClear, Latest, Stored)
SYSTOLE_JSON_ENUM(SessionMark, Pinned, Archived, Unread)
SYSTOLE_JSON_ENUM(JobState::Phase, Working, NeedsInput, Done, Failed)
SYSTOLE_JSON_VALUE(SessionMarks)
SYSTOLE_JSON_STRUCT(SessionChoice, kind, folder, id, model, keepsChoices)
SYSTOLE_JSON_STRUCT(SessionInfo, id, kind, root, title, mode, settings, marks)
SYSTOLE_JSON_STRUCT(StoredSession, id, root, title, modified, hasDraft, formerRoots, marks)
SYSTOLE_JSON_STRUCT(SessionMatch, session, excerpt)
SYSTOLE_JSON_STRUCT(JobState, phase, reason, sessionId, updated, files, dollars, earlierDrafts)
SYSTOLE_JSON_STRUCT(JobArgument, name, defaultValue)
SYSTOLE_JSON_STRUCT(JobStatus, name, title, path, problem, arguments, schedule, isScheduled, stateFile,
                    lastRun, waitingDrafts)

// Keys and models.
SYSTOLE_JSON_ENUM(KeySource, None, Environment, EnvironmentToken, ClaudeSettings, Helper, Keychain, Plan,
                  ThisRun)
SYSTOLE_JSON_ENUM(ApiKey::Form, Usual, Bearer, Either)
SYSTOLE_JSON_ENUM(Diagnosis::State, Passed, Skipped, Warning, Failed)
SYSTOLE_JSON_STRUCT(ApiKey, text, form)
SYSTOLE_JSON_STRUCT(ServedModel, id, server, window, maxOutput, prices, adaptiveThinking, missingEfforts)
SYSTOLE_JSON_STRUCT(ServedModels, models, error)
SYSTOLE_JSON_STRUCT(Diagnosis, subject, state, text)

// Requests.
SYSTOLE_JSON_STRUCT(host::OpenSession, choice)
SYSTOLE_JSON_STRUCT(host::LeaveSession, id)
SYSTOLE_JSON_EMPTY(host::ListSessions)
SYSTOLE_JSON_STRUCT(host::SearchSessions, phrase)
SYSTOLE_JSON_STRUCT(host::RecentPrompts, root)
SYSTOLE_JSON_STRUCT(host::RenameSession, id, title)
SYSTOLE_JSON_STRUCT(host::MarkSession, id, mark, isSet)
SYSTOLE_JSON_STRUCT(host::DeleteSession, id)
SYSTOLE_JSON_STRUCT(host::ReadSettings, root)
SYSTOLE_JSON_STRUCT(host::SaveSetting, setting)
SYSTOLE_JSON_STRUCT(host::DescribeSetUp, root, servers)
SYSTOLE_JSON_STRUCT(host::RemoveRule, root, rule, effect)
SYSTOLE_JSON_STRUCT(host::SaveTrust, root, grants, trusted)
SYSTOLE_JSON_STRUCT(host::ReadMemory, root)
SYSTOLE_JSON_STRUCT(host::SaveMemory, root, edited, base)
SYSTOLE_JSON_STRUCT(host::ListJobs, root)
SYSTOLE_JSON_STRUCT(host::RunJob, root, name, arguments)
SYSTOLE_JSON_STRUCT(host::StopJob, root, name)
SYSTOLE_JSON_STRUCT(host::ScheduleJob, root, name, isScheduled)
SYSTOLE_JSON_STRUCT(host::FindKey, provider)
SYSTOLE_JSON_STRUCT(host::SetKey, provider, key)
SYSTOLE_JSON_STRUCT(host::ForgetKey, provider)
SYSTOLE_JSON_STRUCT(host::LendKey, sessionId, provider, key)
SYSTOLE_JSON_STRUCT(host::ListModels, provider, key)
SYSTOLE_JSON_STRUCT(host::CheckSetUp, root, provider)
SYSTOLE_JSON_STRUCT(host::PlayTestConversation, provider)

} // namespace systole::codec
