use oxel::prelude::*;

fn main() {
    let _ = scene! {
        <transform>
            <rectangle position={[6, 0]} size={[8, 8]} />
            <rectangle position={[7, 0]} size={[8, 8]} />
            <rectangle position={[8, 0]} size={[8, 8]} />
            <rectangle position={[9, 0]} size={[8, 8]} />
            <rectangle position={[10, 0]} size={[8, 8]} />
            <rectangle position={[11, 0]} size={[8, 8]} />
            <rectangle position={[12, 0]} />
            <rectangle position={[13, 0]} size={[8, 8]} />
            <rectangle position={[14, 0]} size={[8, 8]} />
            <rectangle position={[15, 0]} size={[8, 8]} />
            <rectangle position={[16, 0]} size={[8, 8]} />
            <rectangle position={[17, 0]} size={[8, 8]} />
            <rectangle position={[18, 0]} size={[8, 8]} />
            <rectangle position={[19, 0]} size={[8, 8]} />
            <rectangle position={[20, 0]} size={[8, 8]} />
            <rectangle position={[21, 0]} size={[8, 8]} />
            <rectangle position={[22, 0]} size={[8, 8]} />
            <rectangle position={[23, 0]} size={[8, 8]} />
            <rectangle position={[24, 0]} size={[8, 8]} />
            <rectangle position={[25, 0]} size={[8, 8]} />
            <rectangle position={[26, 0]} size={[8, 8]} />
            <rectangle position={[27, 0]} size={[8, 8]} />
            <rectangle position={[28, 0]} size={[8, 8]} />
            <rectangle position={[29, 0]} size={[8, 8]} />
            <rectangle position={[30, 0]} size={[8, 8]} />
            <rectangle position={[31, 0]} size={[8, 8]} />
            <rectangle position={[32, 0]} size={[8, 8]} />
            <rectangle position={[33, 0]} size={[8, 8]} />
            <rectangle position={[34, 0]} size={[8, 8]} />
            <rectangle position={[35, 0]} size={[8, 8]} />
            <rectangle position={[36, 0]} size={[8, 8]} />
            <rectangle position={[37, 0]} size={[8, 8]} />
            <rectangle position={[38, 0]} size={[8, 8]} />
            <rectangle position={[39, 0]} size={[8, 8]} />
            <rectangle position={[40, 0]} size={[8, 8]} />
            <rectangle positon={[41, 0]} size={[8, 8]} />
            <rectangle position={[42, 0]} size={[8, 8]} />
            <rectangle position={[43, 0]} size={[8, 8]} />
            <rectangle position={[44, 0]} size={[8, 8]} />
            <rectangle position={[45, 0]} size={[8, 8]} />
            <rectangle position={[46, 0]} size={[8, 8]} />
            <rectangle position={[47, 0]} size={[8, 8]} />
            <rectangle position={[48, 0]} size={[8, 8]} />
            <rectangle position={[49, 0]} size={[8, 8]} />
            <rectangle position={[50, 0]} size={[8, 8]} />
            <rectangle position={[51, 0]} size={[8, 8]} />
            <rectangle position={[52, 0]} size={[8, 8]} />
            <rectangle position={[53, 0]} size={[8, 8]} />
            <rectangle position={[54, 0]} size={[8, 8]} />
            <rectangle position={[55, 0]} size={[8, 8]} />
            <rectangle position={[56, 0]} size={[8, 8]} />
            <rectangle position={[57, 0]} size={[8, 8]} />
            <rectangle position={[58, 0]} size={[8, 8]} />
            <rectangle position={[59, 0]} size={[8, 8]} />
            <rectangle position={[60, 0]} size={[8, 8]} />
            <rectangle position={[61, 0]} size={[8, 8]} />
            <rectangle position={[62, 0]} size={[8, 8]} />
            <rectangle position={[63, 0]} size={[8, 8]} />
        </transform>
    };
}
