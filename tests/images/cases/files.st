| f | f := FileStream newFileNamed: 'one.txt'. f nextPutAll: 'hello'; close. a := (FileStream readOnlyFileNamed:
    'one.txt') contentsOfEntireFile. FileDirectory default deleteFileNamed: 'one.txt'. a
=> 'hello'
| f | f := FileStream fileNamed: 'two.bin'. f binary; nextPutAll: (ByteArray new: 10); position: 4; nextPut: 9;
    position: 3. a := Array with: (f next: 3) with: f position with: f size with: f atEnd. f close. a
=> (a ByteArray(0 9 0) 6 10 false)
| f | f := FileStream readOnlyFileNamed: 'two.bin'. f setToEnd. a := Array with: f atEnd with: f next. f close. a
=> (true nil)
| f | f := FileStream readOnlyFileNamed: 'two.bin'. a := [f nextPutAll: 'x'] ifError: [:text :culprit | #refused]. f
    close. a
=> #refused
| f | f := FileStream readOnlyFileNamed: 'two.bin'. f binary. a := f nextInto: (Bitmap new: 2). f close. a asArray
=> (0 9)
| f | f := FileStream readOnlyFileNamed: 'two.bin'. a := f instVarNamed: 'fileID'. f close. f primSizeNoError: a
=> nil
StandardFileStream new primSizeNoError: (ByteArray new: 8)
=> nil
StandardFileStream new open: 'absent' forWrite: false
=> nil
| d | d := FileDirectory default. d createDirectory: 'folder'. a := d directoryNames includes: 'folder'. d
    deleteDirectory: 'folder'. Array with: a with: (d directoryNames includes: 'folder')
=> (true false)
| d | d := FileDirectory default. (d newFileNamed: 'from') close. d rename: 'from' toBe: 'to'. a := #('from' 'to')
    collect: [:name | d fileExists: name]. d deleteFileNamed: 'to'. a
=> (false true)
| e | e := FileDirectory default entries detect: [:each | each name = 'two.bin']. Array with: e fileSize with: e
    isDirectory with: e modificationTime > 3900000000
=> (10 false true)
FileDirectory default primLookupEntryIn: '/no/such/folder' index: 1
=> #badDirectoryPath
FileDirectory default primLookupEntryIn: FileDirectory default pathName index: 10000
=> nil
FileDirectory default primDeleteFileNamed: 'absent'
=> nil
FileDirectory pathNameDelimiter
=> $/
FileDirectory localNameFor: Smalltalk imageName
=> 'Scratch.image'
